"""The quality of a result, worked out from the balls' states in the same way for every engine."""

import json
import math
import subprocess
import tempfile
from pathlib import Path

import engines
from scenes import Ball, Scene


def energy(scene: Scene, balls: list[Ball]) -> float:
    """Without spin, which stays zero in the scenes that keep their energy."""
    return math.fsum(ball.mass * ((ball.vx**2 + ball.vy**2) / 2 - scene.gravity * ball.y) for ball in balls)


def energy_drift(scene: Scene, balls: list[Ball]) -> float | None:
    """The relative change of energy; None for a scene that should lose some."""
    if scene.restitution < 1 or scene.friction > 0 or scene.drag > 0:
        return None
    return energy(scene, balls) / energy(scene, scene.balls) - 1


def overlaps(engine: engines.Engine, scene: Scene, steps: int, build: Path) -> list[float]:
    """The deepest overlap of two balls after each step, as a share of the smaller radius.

    It takes a run of its own, since reading every ball between the steps would disturb a timed one's caches.
    """
    command = [str(build / "bench/bench-overlap"), str(len(scene.balls))]
    with tempfile.TemporaryFile() as answer:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=answer) as meter:
            assert meter.stdin
            pipe = meter.stdin.fileno()
            engines.call([*engine.command, f"/dev/fd/{pipe}"], engines.scene_text(engine, scene, steps), (pipe,))
        answer.seek(0)
        depths: list[float] = json.load(answer)
    if len(depths) != steps:
        raise engines.EngineError(f"{engine.command[-1]} wrote {len(depths)} frames in {steps} steps")
    return depths


def escaped(scene: Scene, balls: list[Ball]) -> int:
    return sum(not (0 <= ball.x <= scene.width and 0 <= ball.y <= scene.height) for ball in balls)
