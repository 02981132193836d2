// Rolls back in Rapier, with its default solver. The first argument is the package of one of its builds.
import process from "node:process";
import { runRollbacks } from "./rollback_runner.js";
import { STEPS_PER_SECOND } from "./runner.js";

const { default: RAPIER } = await import(process.argv[2]);
const { ColliderDesc, RigidBodyDesc, World } = RAPIER;
await RAPIER.init();

function createWorld({ width, height, gravity, restitution, friction, balls }, paddle) {
  const world = new World({ x: 0, y: gravity });
  world.timestep = 1 / STEPS_PER_SECOND;
  const attach = (shape, body) => world.createCollider(shape.setFriction(friction).setRestitution(restitution), body);
  const half = 2;
  for (const side of [-half, width + half]) {
    attach(ColliderDesc.cuboid(half, height / 2 + half).setTranslation(side, height / 2));
  }
  for (const level of [-half, height + half]) {
    attach(ColliderDesc.cuboid(width / 2 + half, half).setTranslation(width / 2, level));
  }
  const hub = RigidBodyDesc.kinematicVelocityBased().setTranslation(paddle.x, paddle.y).setAngvel(paddle.spin);
  attach(ColliderDesc.capsule(paddle.halfLength, paddle.radius).setRotation(Math.PI / 2), world.createRigidBody(hub));
  const handles = balls.map(([x, y, vx, vy, radius, mass]) => {
    const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(x, y).setLinvel(vx, vy));
    attach(ColliderDesc.ball(radius).setMass(mass), body);
    return body.handle;
  });
  return { world, handles };
}

function stateOf(body) {
  const [position, velocity] = [body.translation(), body.linvel()];
  return [position.x, position.y, velocity.x, velocity.y];
}

await runRollbacks((scene, paddle) => {
  const game = createWorld(scene, paddle);
  const bodies = () => game.handles.map((handle) => game.world.getRigidBody(handle));
  return {
    save: () => game.world.takeSnapshot(),
    restore(saved) {
      game.world.free();
      game.world = World.restoreSnapshot(saved);
    },
    step: () => game.world.step(),
    balls: () => bodies().map(stateOf),
    report: () => ({ version: RAPIER.version(), asleep: bodies().filter((body) => body.isSleeping()).length }),
  };
});
