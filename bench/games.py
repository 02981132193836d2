"""The benchmark's jobs for billiards and pinball, in which carom has no peer beside it."""

import argparse
import statistics
from typing import Any

import engines
import pool
from report import print_table

# The usual 600 steps make an hour, which is some thirty games.
PINBALL_SECONDS_PER_STEP = 6
TABLES = ("pinball", "lighthouse")


def time_shots(name: str, options: argparse.Namespace) -> bool:
    """False if the number of threads changed the results."""
    scene, shots = pool.write_position(name, options.build / "bench/scenes")
    command = [str(options.build / "carom"), "shots", str(scene), str(shots), "--json", "--threads"]
    runs: dict[int, list[Any]] = {1: [], 2: []}
    for _ in range(options.repeats):
        for threads, results in runs.items():
            results.append(engines.call([*command, str(threads)]))

    count = runs[1][0]["shots"]
    times = [1000 * run["cpu_seconds"] / count for run in runs[1]]
    one, two = (statistics.median(run["wall_seconds"] for run in runs[threads]) for threads in runs)
    time = statistics.median(times)
    columns = {
        "ms/shot": f"{time:.4f}",
        "range (runs)": f"{min(times):.4f}-{max(times):.4f} ({len(times)})",
        "two threads vs one": f"{one / two:.2f}",
    }
    print(f"### {name}: {count:,} shots\n")
    print_table([list(columns), list(columns.values())])

    hashes = sorted({run["hash"] for results in runs.values() for run in results})
    if len(hashes) > 1:
        print(f"FAULT: the runs ended with different hashes: {', '.join(hashes)}.\n")
    else:
        print(f"One thread and two ended with the same hash, {hashes[0]}.\n")
    return len(hashes) == 1


def time_clones(options: argparse.Namespace) -> None:
    print("### clone: a pool table with 16 balls, in microseconds\n", flush=True)
    scene, _ = pool.write_position("pool-midgame", options.build / "bench/scenes")
    runs = [engines.call([str(options.build / "bench/bench-clone"), str(scene)]) for _ in range(options.repeats)]
    times = [f"{statistics.median(run[key] for run in runs):.2f}" for key in ("clone", "clone_and_start")]
    print_table(
        [["clone and destroy", "with a strike and 1 ms of play", "KB"], [*times, f"{runs[0]['bytes'] / 1e3:.1f}"]]
    )


def time_pinball(table: str, options: argparse.Namespace) -> None:
    seconds = PINBALL_SECONDS_PER_STEP * options.steps
    print(f"### {table}: {seconds:,} s of that built-in table under the automatic player\n", flush=True)
    command = [str(options.build / "bench/bench-pinball"), str(seconds), table]
    runs = [engines.call(command) for _ in range(options.repeats)]
    rates = [seconds / max(run["cpu_seconds"], 1e-6) for run in runs]
    columns = {
        "times real time": f"{statistics.median(rates):,.0f}",
        "range (runs)": f"{min(rates):,.0f}-{max(rates):,.0f} ({len(rates)})",
        "games": str(runs[0]["games"]),
        "multiballs": str(runs[0]["multiballs"]),
    }
    print_table([list(columns), list(columns.values())])
