"""The tutorial's code is that of the examples, and they do what it says."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(os.environ["CAROM_BUILD"]) / "examples"
TUTORIAL = (ROOT / "docs/tutorial.md").read_text()


def blocks(language):
    found = re.findall(rf"```{language}\n(.*?)```", TUTORIAL, re.DOTALL)
    assert found
    return found


def test_the_code_is_taken_from_the_examples():
    for language in ("c", "json"):
        sources = [path.read_text() for path in (ROOT / "examples").glob(f"*.{language}")]
        for block in blocks(language):
            assert any(block in source for source in sources), block


def test_the_program_and_the_scene_give_the_figures_worked_out_by_hand():
    printed = subprocess.check_output([PROGRAMS / "two_balls"], text=True)
    assert printed == blocks("console")[0].split("\n", 1)[1]
    command = [os.environ["CAROM"], "run", ROOT / "examples/two_balls.json", "--events", "-"]
    assert re.search(r'"impulse": ?(6[,}]|6\.0{12}|5\.9{12})', subprocess.check_output(command, text=True))


def test_a_hint_always_scores():
    with subprocess.Popen([PROGRAMS / "cannon"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as game:

        def ask(line, answer):
            print(line, file=game.stdin, flush=True)
            return next(match for line in game.stdout if (match := re.search(answer, line)))

        for score in range(1, 6):
            angle = ask("h", r"Try (\d+)|None")[1]
            assert ask(angle, r".*Score.*")[0] == f"A cannon! Score: {score}"
        game.communicate("q\n")
    assert game.returncode == 0
