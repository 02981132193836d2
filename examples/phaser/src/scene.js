// Pegs: light every orange peg with ten balls. Phaser draws and takes the input, and carom moves the ball.
import * as Phaser from "phaser";

export const WIDTH = 800;
export const HEIGHT = 600;

const CANNON = { x: WIDTH / 2, y: 50 };
const BALLS = 10;
const BALL_RADIUS = 9;
const PEG_RADIUS = 12;
const SHOT_SPEED = 480;
const [BLUE, ORANGE, WHITE] = [0x4d9de0, 0xff9f1c, 0xffffff];

export class PegScene extends Phaser.Scene {
  constructor(emptyWorld) {
    super("pegs");
    this.emptyWorld = emptyWorld;
  }

  create() {
    this.world = this.emptyWorld.clone();
    this.events.once("shutdown", () => this.world.dispose());
    this.ball = null;
    this.ballsLeft = BALLS;
    this.orangesLeft = 0;
    this.litPegs = new Set();

    this.addPegs();
    this.world.addWall({ from: { x: 0, y: HEIGHT + 20 }, to: { x: WIDTH, y: HEIGHT + 20 }, pocket: true });
    this.aimLine = this.add.graphics();
    this.barrel = this.add.rectangle(CANNON.x, CANNON.y, 34, 22, 0x8892b0).setOrigin(0, 0.5).setAngle(90);
    this.add.circle(CANNON.x, CANNON.y, 18, 0xccd6f6);
    this.ballSprite = this.add.circle(CANNON.x, CANNON.y, BALL_RADIUS, WHITE).setVisible(false);
    this.status = this.add.text(16, 14, "", { fontFamily: "sans-serif", fontSize: 18 });

    this.input.on("pointermove", (pointer) => this.aimAt(pointer));
    this.input.on("pointerup", (pointer) => (this.isOver ? this.scene.restart() : this.shoot(pointer)));
    this.endTurn();
  }

  get isOver() {
    return this.ball === null && (this.orangesLeft === 0 || this.ballsLeft === 0);
  }

  addPegs() {
    for (let row = 0; row < 5; row++) {
      for (let column = 0; column < 11 - (row % 2); column++) {
        const x = 75 + 65 * (column + (row % 2) / 2);
        const y = 240 + 68 * row + 26 * Math.cos((x - CANNON.x) / 110);
        const color = (column + 2 * row) % 5 === 0 ? ORANGE : BLUE;
        const sprite = this.add.circle(x, y, PEG_RADIUS, color);
        this.orangesLeft += color === ORANGE ? 1 : 0;
        // A sprite has x and y, so it serves as a vector. It is the peg's user data too.
        this.world.addWall({ shape: "circle", center: sprite, radius: PEG_RADIUS, color, userData: sprite });
      }
    }
  }

  /** A shot as data, which the world can either foresee or carry out. */
  shotAt(pointer) {
    const velocity = new Phaser.Math.Vector2(pointer).subtract(CANNON).setLength(SHOT_SPEED);
    return { type: "add_ball", ball: { position: CANNON, velocity, radius: BALL_RADIUS } };
  }

  /** Draws the ball's true path, as far as its third hit. */
  aimAt(pointer) {
    if (this.ball !== null || this.isOver) {
      return;
    }
    const action = this.shotAt(pointer);
    this.barrel.rotation = action.ball.velocity.angle();
    this.path = this.world.predict({ action, duration: 3, interval: 0.03, maxHits: 3 }).points;
    this.aimLine.clear().fillStyle(WHITE, 0.7).lineStyle(2, WHITE);
    for (const { position, event } of this.path) {
      if (event === "wall") {
        this.aimLine.strokeCircle(position.x, position.y, BALL_RADIUS);
      } else {
        this.aimLine.fillCircle(position.x, position.y, 2);
      }
    }
  }

  shoot(pointer) {
    if (this.ball === null) {
      this.ball = this.world.apply(this.shotAt(pointer));
      this.ballsLeft--;
      this.aimLine.clear();
      this.showStatus();
    }
  }

  update(time, milliseconds) {
    this.world.advanceBy(milliseconds / 1000);
    for (const { type, wall } of this.world.takeEvents()) {
      if (type === "pocket") {
        this.endTurn();
      } else if (wall >= 0) {
        this.light(wall); // the sides of the box have negative ids
      }
    }
    if (this.ball !== null) {
      this.ballSprite.copyPosition(this.world.getBall(this.ball).position).setVisible(true);
      if (this.world.atRest) {
        this.world.removeBall(this.ball); // it is balanced on a peg
        this.endTurn();
      }
    }
  }

  light(peg) {
    const sprite = this.world.getWall(peg).userData;
    if (!this.litPegs.has(peg)) {
      this.litPegs.add(peg);
      sprite.setStrokeStyle(4, WHITE);
      this.orangesLeft -= sprite.fillColor === ORANGE ? 1 : 0;
      this.showStatus();
    }
  }

  endTurn() {
    for (const peg of this.litPegs) {
      const sprite = this.world.getWall(peg).userData;
      this.tweens.add({ targets: sprite, scale: 0, duration: 250, onComplete: () => sprite.destroy() });
      this.world.removeWall(peg);
    }
    this.litPegs.clear();
    this.ball = null;
    this.ballSprite.setVisible(false);
    this.showStatus();
    this.aimAt(this.input.activePointer);
  }

  showStatus() {
    const ending = `${this.orangesLeft === 0 ? "You win!" : "Out of balls."} Click to play again.`;
    this.status.text = this.isOver ? ending : `Balls: ${this.ballsLeft}    Orange pegs: ${this.orangesLeft}`;
  }
}
