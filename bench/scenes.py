"""The benchmark's scenes. `scenes.py FOLDER [NAME...]` writes them as scene files, the same every time."""

import argparse
import json
import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple


class Ball(NamedTuple):
    x: float
    y: float
    vx: float = 0.0
    vy: float = 0.0
    radius: float = 0.5
    mass: float = 1.0

    def rounded(self) -> "Ball":
        return Ball(*(round(value, 6) for value in self))


class Wall(NamedTuple):
    """A thin segment, or with a radius and both ends the same, a peg."""

    from_x: float
    from_y: float
    to_x: float
    to_y: float
    radius: float = 0

    def as_json(self) -> dict[str, object]:
        if self.radius > 0:
            return {"type": "circle", "center": [self.from_x, self.from_y], "radius": self.radius}
        return {"type": "segment", "from": [self.from_x, self.from_y], "to": [self.to_x, self.to_y]}


class Rod(NamedTuple):
    """From a ball to a fixed point."""

    ball: int
    x: float
    y: float


@dataclass
class Scene:
    width: float
    height: float
    restitution: float
    friction: float
    balls: list[Ball]
    gravity: float = 0
    walls: list[Wall] = field(default_factory=list)
    drag: float = 0
    rods: list[Rod] = field(default_factory=list)

    def as_json(self) -> dict[str, object]:
        result: dict[str, object] = {
            "version": 1,
            "bounds": {"min": [0, 0], "max": [self.width, self.height]},
            "material": {"restitution": self.restitution, "friction": self.friction},
            "balls": [
                {"position": [ball.x, ball.y], "velocity": [ball.vx, ball.vy], "radius": ball.radius, "mass": ball.mass}
                for ball in self.balls
            ],
        }
        if self.gravity:
            result["gravity"] = [0, self.gravity]
        if self.walls:
            result["walls"] = [wall.as_json() for wall in self.walls]
        if self.drag:
            result["drag"] = self.drag
        if self.rods:
            result["tethers"] = [{"ball": rod.ball, "anchor": [rod.x, rod.y], "rigid": True} for rod in self.rods]
        return result


def gas(count: int, fraction: float = 0.30) -> Scene:
    """Elastic discs of unit diameter on a shaken grid, at 4 diameters a second on each axis."""
    rng = random.Random(1)
    side = round(math.sqrt(count * math.pi / 4 / fraction), 6)
    columns = math.ceil(math.sqrt(count))
    pitch = side / columns
    shake = 0.45 * (pitch - 1)
    balls = []
    for i in range(count):
        x, y = ((line + 0.5) * pitch + rng.uniform(-shake, shake) for line in (i % columns, i // columns))
        balls.append(Ball(x, y, rng.gauss(0, 4), rng.gauss(0, 4)).rounded())
    return Scene(side, side, 1, 0, balls)


def mixed(count: int) -> Scene:
    """The gas, with one ball 40 times the others' size at its centre."""
    scene = gas(count)
    middle = scene.width / 2
    scene.balls = [ball for ball in scene.balls if math.hypot(ball.x - middle, ball.y - middle) > 20.6]
    scene.balls.append(Ball(middle, middle, radius=20, mass=1600).rounded())
    return scene


def pile(count: int, depth: float) -> Scene:
    """Balls of mixed size, dropped into a box that they fill `depth` deep."""
    rng = random.Random(2)
    width = round(count * math.pi * (0.25 + 0.04 / 12) / 0.82 / depth, 6)
    columns = int(width / 1.4)
    balls = []
    for i in range(count):
        radius = round(rng.uniform(0.4, 0.6), 6)
        x = (i % columns + 0.5) * width / columns + rng.uniform(-0.09, 0.09)
        y = (i // columns + 0.5) * 1.4 + rng.uniform(-0.09, 0.09)
        balls.append(Ball(x, y, radius=radius, mass=4 * radius**2).rounded())
    return Scene(width, round((count // columns + 1) * 1.4 + 5, 6), 0.2, 0.3, balls, gravity=-10)


def shuffled(scene: Scene) -> Scene:
    """The same balls, with their ids in no order of place."""
    random.Random(1).shuffle(scene.balls)
    return scene


def galton() -> Scene:
    """2,000 balls through 600 pegs into 30 bins."""
    rng = random.Random(3)
    walls = []
    for row in range(20):
        for column in range(30):
            across = 4 * column + (3 if row % 2 else 1)
            across = {1: 0, 119: 120}.get(across, across)  # so that no ball wedges beside the box
            walls.append(Wall(across, 45 + 3 * row, across, 45 + 3 * row, 0.5))
    walls += [Wall(4 * column, 0, 4 * column, 40) for column in range(1, 30)]
    balls = []
    for i in range(2000):
        x = 60 + (i % 60 - 29.5) * 1.3 + rng.uniform(-0.12, 0.12)
        balls.append(Ball(x, 106 + i // 60 * 1.3 + rng.uniform(-0.12, 0.12)).rounded())
    return Scene(120, 155, 0.5, 0.1, balls, gravity=-10, walls=walls)


def marble_run() -> Scene:
    """1,000 balls roll down a zigzag of 50 ramps at 6 degrees, and drop from the end of each onto the next."""
    rng = random.Random(4)
    slope = math.radians(6)
    width, length, pitch = 100, 97, 13
    walls, balls = [], []
    for ramp in range(50):
        start, way = (0, 1) if ramp % 2 else (width, -1)
        top = pitch * (ramp + 1)
        walls.append(Wall(start, top, start + way * length, top - length * math.tan(slope)))
        for i in range(20):
            along = 4.7 * (i + 0.5) + rng.uniform(-1.5, 1.5)
            balls.append(Ball(start + way * along, top - along * math.tan(slope) + 0.6).rounded())
    return Scene(width, pitch * 50 + 2, 0.3, 0.3, balls, gravity=-10, walls=walls)


def pendulums() -> Scene:
    """1,000 bobs of 10 cm on rods of 1 m, let go from up to 85 degrees, and too far apart to meet."""
    rng = random.Random(5)
    balls, rods = [], []
    for i in range(1000):
        rod = Rod(i, 2.5 * (i % 40 + 0.5), 1.5 * (i // 40 + 1))
        angle = math.radians(rng.uniform(10, 85))
        balls.append(Ball(rod.x + math.sin(angle), rod.y - math.cos(angle), radius=0.05).rounded())
        rods.append(rod)
    return Scene(100, 39, 1, 0, balls, gravity=-10, rods=rods)


SCENES: dict[str, Callable[[], Scene]] = {
    "gas-1k": lambda: gas(1000),
    "gas-10k": lambda: gas(10_000),
    "gas-100k": lambda: gas(100_000),
    "dense-10k": lambda: gas(10_000, 0.70),
    "mixed-10k": lambda: mixed(10_000),
    "pile-1k": lambda: pile(1000, 15),
    "pile-10k": lambda: pile(10_000, 40),
    "shuffled-10k": lambda: shuffled(pile(10_000, 40)),
    "galton-2k": galton,
    "marbles-1k": marble_run,
    "drag-10k": lambda: replace(gas(10_000), drag=0.3),
    "pendulums-1k": pendulums,
}


def write_scene(name: str, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.json"
    path.write_text(json.dumps(SCENES[name]().as_json(), separators=(",", ":")))
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the benchmark's scenes as scene files.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", metavar="name", help=f"any of {', '.join(SCENES)}; default all")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in SCENES]:
        parser.error(f"no scene is named {unknown[0]}")
    for name in arguments.names or SCENES:
        write_scene(name, arguments.folder)


if __name__ == "__main__":
    main()
