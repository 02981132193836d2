"""The benchmark's job for the computer player: its strength by `carom match`, and quick games that must all end."""

import argparse
import math
from typing import Any

import engines
from report import print_table

# The game, the noise, and how many games are played at the usual --seconds. More seconds play more.
RUNS = [("nine-ball", 0, 20), ("eight-ball", 1, 20), ("snooker", 1, 2), ("three-cushion", 1, 4)]
USUAL_SECONDS = 10
QUICK_GAMES = 100
QUICK_BUDGET = 20
QUICK_TARGET = 2


def play(game: str, games: float, options: argparse.Namespace, *words: str) -> Any:
    count = max(1, round(games * options.seconds / USUAL_SECONDS))
    return engines.call([str(options.build / "carom"), "match", game, "--games", str(count), "--json", *words])


def strength(summary: Any) -> str:
    if summary["game"].endswith("ball"):
        share = summary["break_and_run"] / summary["games"]
        return f"breaks and runs {share:.0%} +- {math.sqrt(share * (1 - share) / summary['games']):.0%}"
    key = "mean_break" if summary["game"] == "snooker" else "average"
    return f"{key.replace('_', ' ')} {summary[key] or 0:.2f} +- {summary[f'{key}_error'] or 0:.2f}"


def measure_strength(options: argparse.Namespace) -> bool:
    """False if a game was left unfinished."""
    print("### match: the champion against itself, with standard errors\n", flush=True)
    rows = [["game", "noise", "games", "strength", "CPU s a shot", "quick games", "unfinished"]]
    unfinished = 0
    for game, noise, games in RUNS:
        full = play(game, games, options, "--noise", str(noise))
        target = ["--target", str(QUICK_TARGET)] if game == "three-cushion" else []
        quick = play(game, QUICK_GAMES, options, "--budget", str(QUICK_BUDGET), *target)
        unfinished += full["unfinished"] + quick["unfinished"]
        cost = f"{full['cpu_seconds'] / full['shots']:.2f}"
        counts = [quick["games"], full["unfinished"] + quick["unfinished"]]
        rows.append([game, str(noise), str(full["games"]), strength(full), cost, *map(str, counts)])
    print_table(rows)
    if unfinished:
        print("FAULT: some games did not end.\n")
    return not unfinished
