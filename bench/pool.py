"""The benchmark's pool positions and their shots. `pool.py FOLDER` writes them for `carom shots`."""

import argparse
import json
import math
import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

RADIUS = 0.028575
MASS = 0.170097
WIDTH, LENGTH = 1.27, 2.54

Point = tuple[float, float]


class Shot(NamedTuple):
    speed: float
    aim_deg: float
    side: float
    top: float


class Position(NamedTuple):
    places: list[Point]  # the cue ball's comes first
    shots: list[Shot]


def aim_at(cue: Point, target: Point, offset: float) -> float:
    """The aim that passes the target's centre at `offset` diameters to the left."""
    straight = math.atan2(target[1] - cue[1], target[0] - cue[0])
    return math.degrees(straight + math.asin(offset * 2 * RADIUS / math.dist(cue, target)))


def opening_break() -> Position:
    """Hard, nearly full hits on a rack whose gaps are about 0.002 radii."""
    rng = random.Random(4)
    pitch = 2.002 * RADIUS
    cue = (0.5, LENGTH / 4)
    rack = []
    for row in range(5):
        for column in range(row + 1):
            shake_x, shake_y = (rng.uniform(-0.0006, 0.0006) * RADIUS for _ in range(2))
            x = WIDTH / 2 + (column - row / 2) * pitch
            y = 0.75 * LENGTH + row * pitch * math.sqrt(0.75)
            rack.append((x + shake_x, y + shake_y))
    shots = [
        Shot(rng.uniform(6, 7), aim_at(cue, rack[0], rng.uniform(-0.05, 0.05)), 0, rng.uniform(-0.1, 0.1))
        for _ in range(2000)
    ]
    return Position([cue, *rack], shots)


def midgame() -> Position:
    """Cuts with side and top or draw, at any of fifteen scattered balls."""
    rng = random.Random(5)
    places: list[Point] = []
    while len(places) < 16:
        place = (rng.uniform(0.09, WIDTH - 0.09), rng.uniform(0.09, LENGTH - 0.09))
        if all(math.dist(place, other) > 2.2 * RADIUS for other in places):
            places.append(place)
    shots = []
    for _ in range(10_000):
        speed = rng.uniform(1, 3)
        aim = aim_at(places[0], rng.choice(places[1:]), rng.uniform(-0.8, 0.8))
        shots.append(Shot(speed, aim, rng.uniform(-0.3, 0.3), rng.uniform(-0.3, 0.3)))
    return Position(places, shots)


POSITIONS: dict[str, Callable[[], Position]] = {"pool-break": opening_break, "pool-midgame": midgame}


def write_position(name: str, folder: Path) -> tuple[Path, Path]:
    """Returns the paths of the scene and of its shots."""
    position = POSITIONS[name]()
    balls: list[dict[str, object]] = [{"position": place, "radius": RADIUS, "mass": MASS} for place in position.places]
    balls[0]["name"] = "cue"
    folder.mkdir(parents=True, exist_ok=True)
    scene, shots = folder / f"{name}.json", folder / f"{name}.csv"
    scene.write_text(json.dumps({"version": 1, "table": {"preset": "pool-9ft"}, "balls": balls}))
    rows = [",".join(Shot._fields), *(",".join(map(repr, shot)) for shot in position.shots)]
    shots.write_text("\n".join(rows) + "\n")
    return scene, shots


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the benchmark's pool positions and their shots.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for name in POSITIONS:
        write_position(name, folder)


if __name__ == "__main__":
    main()
