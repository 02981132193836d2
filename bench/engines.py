"""Finds the engines that are installed, and runs a scene in one of them, in a process of its own."""

import json
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from scenes import Ball, Scene

NAMES = ["carom", "carom-portable", "carom-wasm", "chipmunk", "box2d3", "box2d3-wasm", "box2d2"]
STEPS_PER_SECOND = 60


class EngineError(Exception):
    pass


class Engine(NamedTuple):
    command: list[str]
    simd: bool = True


@dataclass
class Result:
    version: str
    cpu_seconds: float
    memory: float
    balls: list[Ball]
    asleep: int
    # Only carom reports the rest.
    hits: int | None = None
    stalls: int = 0
    hash: str = ""


def installed(build: Path) -> dict[str, Engine]:
    found = {}
    for name in NAMES:
        program = build / "bench" / f"bench-{name.removesuffix('-portable')}"
        if program.exists():
            found[name] = Engine([str(program)], simd=not name.endswith("-portable"))
    root = Path(__file__).resolve().parent.parent
    for name, module in [("carom", "carom/dist"), ("box2d3", "box2d3-wasm")]:
        if shutil.which("node") and (root / "node_modules" / module).exists():
            found[f"{name}-wasm"] = Engine(["node", str(root / f"bench/wasm/engine_{name}.js")])
    return {name: found[name] for name in NAMES if name in found}


def call(command: list[str], text: str = "", descriptors: tuple[int, ...] = ()) -> Any:
    """The JSON object on a program's last line; Chipmunk prints a greeting before it."""
    done = subprocess.run(command, input=text, capture_output=True, text=True, pass_fds=descriptors)
    if done.returncode != 0:
        raise EngineError(f"{' '.join(command)} failed with status {done.returncode}: {done.stderr.strip()}")
    return json.loads(done.stdout.splitlines()[-1])


def scene_text(engine: Engine, scene: Scene, steps: int) -> str:
    settings = (steps, scene.width, scene.height, scene.gravity, scene.restitution, scene.friction)
    rows = [settings, (int(engine.simd), len(scene.balls), len(scene.walls)), *scene.balls, *scene.walls]
    rows += [(scene.drag, len(scene.rods)), *scene.rods]
    return "\n".join(" ".join(map(repr, row)) for row in rows)


def run(engine: Engine, scene: Scene, steps: int) -> Result:
    answer = call(engine.command, scene_text(engine, scene, steps))
    answer["balls"] = [
        ball._replace(x=x, y=y, vx=vx, vy=vy) for ball, (x, y, vx, vy) in zip(scene.balls, answer["balls"], strict=True)
    ]
    return Result(**answer)
