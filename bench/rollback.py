"""Rolling back and replaying, as a network game does, in the npm package and in Rapier. Both run in Node."""

import argparse
import shutil
import statistics
from pathlib import Path

import engines
from report import print_table
from scenes import pile

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = {
    "carom": "carom/dist",
    "rapier-deterministic": "@dimforge/rapier2d-deterministic-compat",
    "rapier-simd": "@dimforge/rapier2d-simd-compat",
}
WAYS: dict[str, list[str]] = {"one": [], "all 8": ["--save-all"]}
SCENE = pile(200, 12)


def is_installed() -> bool:
    return bool(shutil.which("node")) and all((ROOT / "node_modules" / name).exists() for name in PACKAGES.values())


def run(name: str, way: str, steps: int) -> engines.Result:
    script, *package = ["rollback_carom.js"] if name == "carom" else ["rollback_rapier.js", PACKAGES[name]]
    command = ["node", str(ROOT / "bench/wasm" / script), *package, *WAYS[way]]
    return engines.run(engines.Engine(command), SCENE, steps)


def compare(options: argparse.Namespace) -> bool:
    """False if carom did not reach the same state every time."""
    print(f"### rollback: 8 frames of {len(SCENE.balls)} balls in a stirred pile, in Node\n", flush=True)
    if not is_installed():
        print("It needs Node.js and the npm packages, which `make wasm` installs.\n")
        return True
    results: dict[tuple[str, str], list[engines.Result]] = {(way, name): [] for way in WAYS for name in PACKAGES}
    for _ in range(options.repeats):
        for (way, name), runs in results.items():
            runs.append(run(name, way, options.steps))

    times = {key: [1000 * result.cpu_seconds / options.steps for result in runs] for key, runs in results.items()}
    rows = [["frames saved", "engine", "ms a rollback", "range (runs)", "vs carom", "snapshot KB", "asleep"]]
    for (way, name), runs in results.items():
        own, last = times[way, name], runs[-1]
        ratio = statistics.median(own) / statistics.median(times[way, "carom"])
        speed = [f"{statistics.median(own):.2f}", f"{min(own):.2f}-{max(own):.2f} ({len(own)})", f"{ratio:.2f}"]
        rows.append([way, f"{name} {last.version}", *speed, f"{last.memory / 1e3:.0f}", str(last.asleep)])
    print_table(rows)
    hashes = {result.hash for runs in results.values() for result in runs if result.hash}
    if len(hashes) > 1:
        print(f"FAULT: carom's runs ended with different hashes: {', '.join(sorted(hashes))}.\n")
    return len(hashes) == 1
