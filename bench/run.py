"""Runs scenes side by side in carom and its peers, and prints tables in Markdown. See docs/benchmarks.md."""

import argparse
import platform
import re
import statistics
import sys
from pathlib import Path

import batches
import engines
import games
import growth
import matches
import measures
import pool
import rollback
from report import print_table
from scenes import SCENES, Scene, write_scene
from threads import time_threads, time_tiles

DEFAULT_JOBS = ["gas-1k", "gas-10k", "dense-10k", "mixed-10k", "pile-10k", "galton-2k", "marbles-1k"]
DEFAULT_JOBS += ["drag-10k", "pendulums-1k"]
DEFAULT_JOBS += [
    "million",
    "tiles",
    "frame",
    "threads",
    *pool.POSITIONS,
    "clone",
    *games.TABLES,
    "rollback",
    "growth",
    "match",
]
DEFAULT_JOBS += ["batch"]
CAROM_ALONE = {"dense-10k", "mixed-10k", "gas-100k"}  # unless --engines names others
WITH_FORCES = {"carom", "carom-portable", "box2d3"}  # the engines that are given drag and rods
ENOUGH_SECONDS = 10  # of CPU time for one engine on one scene, after which it is not run again


def run_in_turns(
    chosen: dict[str, engines.Engine], scene: Scene, options: argparse.Namespace
) -> dict[str, list[engines.Result]]:
    """The engines take turns, so that a busy spell of the machine falls on all of them."""
    results: dict[str, list[engines.Result]] = {name: [] for name in chosen}
    for _ in range(options.repeats):
        for name, engine in chosen.items():
            if sum(result.cpu_seconds for result in results[name]) < ENOUGH_SECONDS:
                results[name].append(engines.run(engine, scene, options.steps))
    return results


def median_time(runs: list[engines.Result]) -> float:
    return max(statistics.median(run.cpu_seconds for run in runs), 1e-6)


def measure_overlaps(
    results: dict[str, list[engines.Result]], scene: Scene, options: argparse.Namespace
) -> dict[str, list[float]]:
    """Builds of carom that end with the same hash made the same run, which is measured once."""
    by_run: dict[str, list[float]] = {}
    overlaps = {}
    for name, runs in results.items():
        run = runs[-1].hash or name
        if run not in by_run:
            by_run[run] = measures.overlaps(options.installed[name], scene, options.steps, options.build)
        overlaps[name] = by_run[run]
    return overlaps


def engine_row(
    name: str, results: dict[str, list[engines.Result]], overlaps: list[float], scene: Scene, seconds: float
) -> list[str]:
    runs = results[name]
    times = [1000 * run.cpu_seconds / seconds for run in runs]
    last = runs[-1]
    drift = measures.energy_drift(scene, last.balls)
    return [
        f"{name} {last.version}",
        f"{statistics.median(times):.1f}",
        f"{min(times):.1f}-{max(times):.1f} ({len(runs)})",
        f"{median_time(runs) / median_time(results['carom']):.2f}" if "carom" in results else "",
        "" if last.hits is None else f"{last.hits / median_time(runs) / 1e6:.2f}",
        "" if drift is None else f"{drift:+.1e}",
        f"{overlaps[-1]:.3f}",
        f"{max(overlaps):.3f}",
        f"{last.asleep:,}",
        str(measures.escaped(scene, last.balls)),
        f"{last.memory / 1e6:.1f}",
    ]


def compare(name: str, chosen: dict[str, engines.Engine], options: argparse.Namespace) -> bool:
    """Prints one scene's table. False if carom did not reach the same state every time."""
    scene = SCENES[name]()
    if scene.drag or scene.rods:
        chosen = {engine: command for engine, command in chosen.items() if engine in WITH_FORCES}
    seconds = options.steps / engines.STEPS_PER_SECOND
    print(f"### {name}: {len(scene.balls):,} balls for {seconds:g} s\n", flush=True)
    results = run_in_turns(chosen, scene, options)
    overlaps = measure_overlaps(results, scene, options)
    head = ["engine", "ms/s", "range (runs)", "vs carom", "M hits/s", "energy drift"]
    head += ["final overlap", "deepest overlap", "asleep", "escaped", "MB"]
    print_table([head, *(engine_row(engine, results, overlaps[engine], scene, seconds) for engine in results)])
    hashes = {run.hash for runs in results.values() for run in runs if run.hash}
    if "carom" in results:
        print(f"carom had {results['carom'][-1].stalls:,} stalls.")
    if len(hashes) > 1:
        print(f"FAULT: carom's runs ended with different hashes: {', '.join(sorted(hashes))}.")
    elif "carom" in results and "carom-portable" in results:
        print(f"SIMD and portable code ended with the same hash, {min(hashes)}.")
    if "carom-wasm" in results and "box2d3-wasm" in results:
        ratio = median_time(results["box2d3-wasm"]) / median_time(results["carom-wasm"])
        print(f"In Node, box2d3-wasm took {ratio:.1f} times as long as carom-wasm.")
    print()
    return len(hashes) <= 1


def scale_up(options: argparse.Namespace) -> None:
    print("### million: spawned balls in a periodic box, at an area fraction of 0.30\n", flush=True)
    rows = [["balls", "spawn s", "M hits/s", "vs 10,000", "energy drift", "world B/ball", "peak RSS B/ball"]]
    program = str(options.build / "bench/bench-spawned")
    steps = {10_000: 3000, 100_000: 300, 1_000_000: 90}
    rounds = [
        {count: engines.call([program, str(count), "0.30", str(steps[count])]) for count in steps}
        for _ in range(options.repeats)
    ]
    rates = []
    for count in steps:
        result = {
            key: statistics.median(turn[count][key] for turn in rounds) for key in rounds[0][count] if key != "hash"
        }
        rates.append(result["hits"] / result["cpu_seconds"])
        speed = [f"{result['spawn_seconds']:.2f}", f"{rates[-1] / 1e6:.2f}", f"{rates[-1] / rates[0]:.2f}"]
        memory = [f"{result[key] / count:.0f}" for key in ("world_bytes", "peak_bytes")]
        rows.append([f"{count:,}", *speed, f"{result['drift']:+.1e}", *memory])
    print_table(rows)


def time_frames(options: argparse.Namespace) -> None:
    print("### frame: the viewer on gas-10k at 1920 x 1080, in ms a frame\n", flush=True)
    scene = write_scene("gas-10k", options.build / "bench/scenes")
    result = engines.call([str(options.build / "bench/bench-frame"), str(scene), str(options.steps)])
    times = [result["simulate"], result["draw"], result["simulate"] + result["draw"], result["p99"], result["worst"]]
    head = ["balls drawn", "simulation", "draw list", "both", "99th percentile", "worst"]
    print_table([head, [f"{result['drawn']:,}", *(f"{time:.2f}" for time in times)]])


def processor() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return model[1] if model else platform.machine()


def parse_options() -> argparse.Namespace:
    jobs = list(dict.fromkeys([*SCENES, *DEFAULT_JOBS]))
    parser = argparse.ArgumentParser(description="Run scenes side by side in carom and its peers.")
    parser.add_argument("jobs", nargs="*", metavar="scene", help=f"any of {', '.join(jobs)}")
    parser.add_argument("--engines", type=lambda text: text.split(","), help=f"any of {','.join(engines.NAMES)}")
    parser.add_argument("--seconds", type=float, default=10, help="to simulate (default 10)")
    parser.add_argument("--repeats", type=int, default=3, help="the most runs of an engine on a scene (default 3)")
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder (default build)")
    options = parser.parse_args()
    options.installed = engines.installed(options.build)
    if unknown := [job for job in options.jobs if job not in jobs]:
        parser.error(f"no scene is named {unknown[0]}; there are {', '.join(jobs)}")
    if "carom" not in options.installed:
        parser.error(f"the benchmarks are not built in {options.build}; run `make bench`")
    if missing := [name for name in options.engines or [] if name not in options.installed]:
        parser.error(f"the engine {missing[0]} is not installed; there are {', '.join(options.installed)}")
    if not 1 / engines.STEPS_PER_SECOND <= options.seconds <= 1e6 or options.repeats < 1:
        parser.error("--seconds must be from 1/60 to a million, and --repeats at least 1")
    options.steps = round(options.seconds * engines.STEPS_PER_SECOND)
    return options


def main() -> int:
    options = parse_options()
    print(f"One thread of {processor()}. ms/s is CPU milliseconds per simulated second; overlap is in radii.")
    if absent := [name for name in engines.NAMES if name not in options.installed]:
        print(f"Not installed: {', '.join(absent)} (see docs/benchmarks.md).")
    print()
    sound = True
    for job in options.jobs or DEFAULT_JOBS:
        names = options.engines or [name for name in options.installed if job not in CAROM_ALONE or "carom" in name]
        try:
            if job == "million":
                scale_up(options)
            elif job == "frame":
                time_frames(options)
            elif job in pool.POSITIONS:
                sound &= games.time_shots(job, options)
            elif job == "tiles":
                sound &= time_tiles(options)
            elif job == "threads":
                sound &= time_threads(options)
            elif job == "growth":
                growth.compare_sizes(options)
            elif job == "rollback":
                sound &= rollback.compare(options)
            elif job == "clone":
                games.time_clones(options)
            elif job == "match":
                sound &= matches.measure_strength(options)
            elif job == "batch":
                sound &= batches.measure_batches(options)
            elif job in games.TABLES:
                games.time_pinball(job, options)
            else:
                sound &= compare(job, {name: options.installed[name] for name in names}, options)
        except engines.EngineError as error:
            print(f"FAULT: {error}\n")
            sound = False
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
