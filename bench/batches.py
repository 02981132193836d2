"""The benchmark's job for training: Python's batch, with a position for each shot, beside `carom shots` with one."""

import argparse
import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import pool
from report import print_table

LEAST_SHARE = 0.7  # of the command's rate
ROUNDS = 5
SHAKE = 2e-6  # metres by which each ball of each shot is moved: less than the gaps of the rack


def cpu_of_command(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(build: Path, name: str) -> dict[str, float]:
    """Shots a second. The rounds alternate, so that the machine's load weighs on both alike, and the best counts."""
    import numpy as np

    import carom

    scene, table = pool.write_position(name, build / "bench" / "batches")
    speed, aim, side, top = np.array(pool.POSITIONS[name]().shots).T
    world = carom.World.load(scene)
    positions = world.positions + np.random.default_rng(1).uniform(-SHAKE, SHAKE, (len(aim), world.ball_count, 2))

    def play(threads: int | None) -> tuple[float, float]:
        cpu, wall = time.process_time(), time.perf_counter()
        batch = carom.play_batch(
            world, speed, np.radians(aim), side=side, top=top, positions=positions, threads=threads
        )
        if batch.errors:
            sys.exit(f"{name}: {next(iter(batch.errors.values()))}")
        return time.process_time() - cpu, time.perf_counter() - wall

    command = [str(build / "carom"), "shots", str(scene), str(table), "--threads", "1", "--json"]
    rounds = [(cpu_of_command(command), play(1)[0], *play(None)) for _ in range(ROUNDS)]
    rates = (len(aim) / min(seconds) for seconds in zip(*rounds, strict=True))
    return dict(zip(("command", "python", "threads_cpu", "threads_wall"), rates, strict=True))


def measure_batches(options: argparse.Namespace) -> bool:
    """False if Python is below its share of the command's rate."""
    print("### batch: shots a second from Python, each with its own position\n", flush=True)
    rows = [["position", "command, CPU", "Python, CPU", "share", "all threads, CPU", "all threads, wall"]]
    shares: list[float] = []
    for name in pool.POSITIONS:
        # The package is built for the interpreter that CMake found, which has NumPy.
        cache = (options.build / "CMakeCache.txt").read_text()
        python = cache.partition("CAROM_PYTHON:FILEPATH=")[2].splitlines()[0]
        rates: Any = json.loads(subprocess.check_output([python, "-B", __file__, str(options.build), name]))
        shares.append(rates["python"] / rates["command"])
        figures = [f"{rate:,.0f}" for rate in rates.values()]
        rows.append([name, *figures[:2], f"{shares[-1]:.0%}", *figures[2:]])
    print_table(rows)
    if min(shares) < LEAST_SHARE:
        print(f"FAULT: Python has less than {LEAST_SHARE:.0%} of the command's rate.\n")
    return min(shares) >= LEAST_SHARE


if __name__ == "__main__":
    sys.path.insert(0, str(Path(sys.argv[1]) / "python"))
    print(json.dumps(compare(Path(sys.argv[1]), sys.argv[2])))
