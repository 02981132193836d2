import { World } from "carom";
import * as Phaser from "phaser";
import { HEIGHT, PegScene, WIDTH } from "./scene.js";

// The world has the screen's own units: pixels, with y down. The floor is out of sight.
const emptyWorld = await World.create({
  boundsMax: { x: WIDTH, y: 2 * HEIGHT },
  gravity: { x: 0, y: 600 },
  restitution: 0.75,
  friction: 0.05,
  eventMask: ["touch", "pocket"],
});

window.game = new Phaser.Game({
  width: WIDTH,
  height: HEIGHT,
  backgroundColor: 0x141a2b,
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  scene: new PegScene(emptyWorld),
});
