"""The benchmark's jobs on one thread and on two: a pile frame by frame, and a large gas."""

import argparse
import statistics
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import engines
from report import print_table
from scenes import write_scene


def time_threads(options: argparse.Namespace) -> bool:
    """False if the number of threads changed a result."""
    sound = [time_pile(name, options) for name in ("pile-10k", "shuffled-10k")]
    return all(sound)


def time_pile(name: str, options: argparse.Namespace) -> bool:
    print(f"### threads: {name} by the clock\n", flush=True)
    scene = write_scene(name, options.build / "bench/scenes")
    command = [str(options.build / "bench/bench-threads"), str(scene), str(options.steps)]
    runs: dict[int, list[Any]] = {1: [], 2: []}
    pairs: list[Any] = []
    for _ in range(options.repeats):
        for threads, results in runs.items():
            results.append(engines.call([*command, str(threads)]))
        with ThreadPoolExecutor(2) as pool:
            pairs += pool.map(engines.call, [[*command, "1"]] * 2)

    rows = [["threads", "ms/s", "vs one", "slowest frame, ms", "in any run"]]
    totals = {threads: statistics.median(sum(run["frames"]) for run in runs[threads]) for threads in runs}
    for threads, results in runs.items():
        # A frame does the same work in every run, so its median leaves out what other processes took.
        frames = list(zip(*(run["frames"] for run in results), strict=True))
        rows.append(
            [
                str(threads),
                f"{totals[threads] * engines.STEPS_PER_SECOND / options.steps:.1f}",
                f"{totals[1] / max(totals[threads], 1e-6):.2f}",
                f"{max(map(statistics.median, frames)):.1f}",
                f"{max(map(max, frames)):.1f}",
            ]
        )
    print_table(rows)
    together = statistics.median(sum(run["frames"]) for run in pairs)
    print(f"Two separate runs at once get {2 * totals[1] / max(together, 1e-6):.2f} times as much done as one.\n")
    hashes = sorted({run["hash"] for results in runs.values() for run in results})
    if len(hashes) > 1:
        print(f"FAULT: the runs ended with different hashes: {', '.join(hashes)}.\n")
    return len(hashes) == 1


def time_tiles(options: argparse.Namespace) -> bool:
    """False if the threads or the calls changed the result."""
    print("### tiles: a million balls at an area fraction of 0.30, by the clock\n", flush=True)
    steps = max(options.steps // 10, 1)
    command = [str(options.build / "bench/bench-spawned"), "1000000", "0.30", str(steps)]
    ways = [(threads, calls) for calls in (1, steps) for threads in (1, 2)]
    rounds = [[engines.call([*command, *map(str, way)]) for way in ways] for _ in range(options.repeats)]
    with ThreadPoolExecutor(2) as pool:
        together = statistics.mean(run["wall_seconds"] for run in pool.map(engines.call, [[*command, "1", "1"]] * 2))

    rows = [["threads", "calls", "M hits/s", "vs one", "CPU time vs one", "peak MB"]]
    runs = list(zip(*rounds, strict=True))
    clock, cpu = (
        [statistics.median(run[key] for run in way) for way in runs] for key in ("wall_seconds", "cpu_seconds")
    )
    for i, way in enumerate(ways):
        one = i - i % 2
        figures = [runs[i][0]["hits"] / clock[i] / 1e6, clock[one] / clock[i], cpu[i] / cpu[one]]
        rows.append([*map(str, way), *(f"{figure:.2f}" for figure in figures), f"{runs[i][0]['peak_bytes'] / 1e6:.0f}"])
    print_table(rows)
    print(f"Two separate runs at once get {2 * clock[0] / together:.2f} times as much done as one.\n")
    results = {(run["hash"], run["hits"], run["virial"]) for way in runs for run in way}
    if len(results) > 1:
        print(f"FAULT: the runs ended differently: {results}.\n")
    return len(results) == 1
