"""`carom match`."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

GAMES = ["eight-ball", "nine-ball", "snooker", "three-cushion"]


def carom(*words, status=0):
    result = subprocess.run([os.environ["CAROM"], *map(str, words)], capture_output=True, text=True, check=False)
    assert result.returncode == status, result.stderr
    return result


def quick(game, *words):
    target = ["--target", 2] if game == "three-cushion" else []
    return carom("match", game, "--budget", 30, "--json", *target, *words)


@pytest.mark.parametrize("game", GAMES)
def test_games_end_and_the_summary_agrees_with_the_verdicts(game):
    result = quick(game, "--games", 2, "--verbose")
    summary = json.loads(result.stdout)
    strokes = [line for line in result.stderr.splitlines() if ", choice " not in line]
    assert (summary["games"], summary["unfinished"], summary["shots"]) == (2, 0, len(strokes))
    assert summary["fouls"] == sum(": Foul" in line for line in strokes)
    assert sum(bool(re.search("(wins|loses) the game|The game is", line)) for line in strokes) == 2
    assert summary["cpu_seconds"] > 0


def test_the_seed_and_the_noise_alone_decide_the_games():
    calls = [[], [], ["--seed", 1], ["--noise", 0.5]]
    first, again, *others = (json.loads(quick("nine-ball", *words).stdout)["hash"] for words in calls)
    assert first == again
    assert len({first, *others}) == 3


def test_a_break_and_run_has_no_stroke_by_the_other_player():
    result = carom("match", "nine-ball", "--games", 4, "--noise", 0.3, "--budget", 200, "--json", "--verbose")
    players = [re.findall(rf"game {game}, player (\d)", result.stderr) for game in range(1, 5)]
    runs = sum(set(strokes) == {"1"} and len(strokes) > 1 for strokes in players)
    assert json.loads(result.stdout)["break_and_run"] == runs > 0


@pytest.mark.parametrize("game", GAMES)
def test_a_record_replays_the_game(game, tmp_path):
    result = quick(game, "--record", tmp_path / "new/folder", "--verbose", "--noise", 2)
    (scene,) = (tmp_path / "new/folder").iterdir()
    actions = json.loads(scene.read_text())["actions"]
    assert sum("strike" in action for action in actions) == json.loads(result.stdout)["shots"]
    end = json.loads(carom("run", scene, "--json").stdout)
    assert f"It ends with the hash {end['hash']}." in json.loads(scene.read_text())["description"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["golf"], "unknown game 'golf'"),
        (["snooker", "--level", "god"], "--level"),
        (["snooker", "--noise", "-1"], "--noise"),
        (["snooker", "--games", "0"], "--games"),
        (["snooker", "--seed", "1.5"], "--seed"),
        (["snooker", "--target", "5"], "--target"),
    ],
)
def test_a_wrong_call_names_its_cause(words, cause):
    assert cause in carom("match", *words, status=2).stderr


def test_a_folder_that_cannot_be_made_is_refused_before_any_game(tmp_path):
    (tmp_path / "file").touch()
    assert "file" in carom("match", "snooker", "--record", tmp_path / "file", status=1).stderr


def test_the_library_takes_no_inexact_function_from_the_platform():
    library = Path(os.environ["CAROM_BUILD"]) / "libcarom-match.a"
    symbols = subprocess.run(["nm", "--undefined-only", library], capture_output=True, text=True, check=True).stdout
    assert "carom_clone_world" in symbols
    assert not re.findall(r" (a?(?:sin|cos|tan)h?|sincos|atan2|exp2?|log|pow|erfc?|hypot|qsort)$", symbols, re.M)
