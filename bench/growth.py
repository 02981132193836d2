"""How time and memory grow when a job is ten times its usual size."""

import argparse

import engines
from report import print_table


def measure(program: str, case: str, size: int, repeats: int) -> tuple[float, float]:
    """The least milliseconds and megabytes of some runs, each in a process of its own."""
    runs = [engines.call([program, case, str(size)]) for _ in range(repeats)]
    return 1000 * min(run["cpu_seconds"] for run in runs), min(run["peak_bytes"] for run in runs) / 1e6


def compare_sizes(options: argparse.Namespace) -> None:
    print("### growth: at the usual size and at ten times that\n", flush=True)
    program = str(options.build / "bench/bench-growth")
    rows = [["job", "size", "ms", "ms at 10x", "time ratio", "MB", "MB at 10x", "memory ratio"]]
    for case, size in engines.call([program]).items():
        usual, large = (measure(program, case, factor * size, options.repeats) for factor in (1, 10))
        rows.append([case, f"{size:,}"])
        for before, after in zip(usual, large, strict=True):
            rows[-1] += [f"{before:.1f}", f"{after:.1f}", f"{after / max(before, 1e-3):.1f}"]
    print_table(rows)
