"""A table's rules in a scene and in `carom run`: the manual's example, the options, and the messages for mistakes."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TABLE = json.loads((ROOT / "examples/small_table.json").read_text())
MANUAL = (ROOT / "docs/pinball-rules.md").read_text()
FIRST_SET = json.loads(re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)[0])


def run(scene, *options):
    command = [os.environ["CAROM"], "run", "-", *map(str, options)]
    return subprocess.run(command, input=json.dumps(scene), capture_output=True, text=True, check=False)


def summary(scene, *options):
    result = run(scene, "--json", *options)
    assert (result.returncode, result.stderr) == (0, "")
    return json.loads(result.stdout)


def test_the_first_set_of_the_manual_gives_jackpots():
    game = summary(TABLE | FIRST_SET, "--autoplay", "--games", 2, "--players", 2)["pinball"]
    assert game["over"]
    assert game["games"] == len(game["scores"]) == 2
    assert game["best_score"] >= max(game["scores"])
    assert 0 < game["things"]["jackpot"]["count"] <= game["things"]["rush"]["count"]


def test_by_itself_a_run_only_keeps_the_score(tmp_path):
    scene = TABLE | {"actions": [{"time": 0, "press": "plunger"}, {"time": 1, "release": "plunger"}]}
    rules = {
        "switches": [{"name": "gates", "type": "gate", "points": 7}],
        "on": [{"when": "gates", "do": {"multiball": 3}}],
    }
    scored = summary(scene | {"rules": rules}, "--time", 30, "--events", tmp_path / "scored.jsonl")
    plain = summary(scene | {"game": None}, "--time", 30, "--events", tmp_path / "plain.jsonl")
    events = (tmp_path / "plain.jsonl").read_text()
    assert "pinball" not in plain
    assert (scored["hash"], (tmp_path / "scored.jsonl").read_text()) == (plain["hash"], events)
    assert scored["pinball"]["score"] == 7 * events.count('"swing"') > 0
    assert summary(scene | {"rules": rules}, "--time", 30, "--machine")["pocketed"] > plain["pocketed"]


def test_rules_are_saved_and_the_default_ones_can_be_taken_over(tmp_path):
    summary(TABLE | FIRST_SET, "--time", 1, "--out", tmp_path / "saved.json")
    assert json.loads((tmp_path / "saved.json").read_text())["rules"] == FIRST_SET["rules"]
    own = TABLE | {"rules": json.loads(run(TABLE, "--print-rules").stdout)}
    assert summary(own, "--autoplay", "--time", 60)["pinball"] == summary(TABLE, "--autoplay", "--time", 60)["pinball"]


def step(**keys):
    return {"on": [{"when": "tilt", "do": [keys]}]}


def when(happening, **things):
    return {"on": [{"when": happening, "do": []}], **things}


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ([], "rules must be an object"),
        ({"lamp": []}, 'rules has an unknown key "lamp"; did you mean "lamps"?'),
        ({"balls": 0}, "rules.balls must be a whole number from 1 to 99, not 0"),
        (
            {"switches": [{"name": "lane1"}]},
            'switches[0].name names "lane1", which is no part or wall; did you mean "lane 1"?',
        ),
        ({"switches": [{"name": "s", "parts": [999]}]}, "switches[0].parts[0] is the id of no part or wall"),
        ({"switches": [{"name": "s", "type": "spinner"}]}, "switches[0].type is spinner, of which the table has none"),
        ({"switches": [{"name": "lane 1", "reset": 1}]}, "reset is only for a switch of drop targets"),
        ({"counters": [{"name": "bonus"}]}, "the name of one of the machine's own values"),
        (
            {"counters": [{"name": "n"}], "timers": [{"name": "n", "seconds": 1}]},
            'timers[0].name is "n", which is the name of another',
        ),
        ({"counters": [{"name": "hurry-up"}]}, "counters[0].name must be words of letters"),
        ({"timers": [{"name": "t"}]}, "rules.timers[0].seconds is missing"),
        ({"timers": [{"name": "t", "seconds": 0}]}, "must be from 0.01 to 1000000 seconds, not 0"),
        ({"lamps": [{"name": "x", "lit": "x"}]}, 'lamps[0].lit names "x", a lamp that only follows its own "lit"'),
        ({"lamps": [{}] * 161}, "rules.lamps[160] goes past the limit of 160 lamps"),
        ({"advice": [{"text": "{ball"}]}, "advice[0].text needs a closing brace at its end"),
        (when("ball start"), 'on[0].when names "ball start", which is not known; did you mean "ball starts"?'),
        (when("m", modes=[{"name": "m"}]), 'write "m starts" or "m ends" or "m expires"'),
        (when("m expires", modes=[{"name": "m"}]), 'never comes: that mode has no "seconds"'),
        (when("lane 1 complete"), "never comes: only a switch of drop targets"),
        (step(scor=1), 'do[0] has an unknown key "scor"; did you mean "score"?'),
        (step(score=1, bonus=1), 'has both "score" and "bonus"; make them two steps'),
        (step(score="multipler * 2"), 'do[0].score names "multipler", which is not known; did you mean "multiplier"?'),
        (step(score="ball = 2"), 'before "= 2"; did you mean "=="?'),
        (step(score="1 < ball < 3"), "has two comparisons in a row"),
        (step(score="10,000"), 'needs a sign such as + or "and" before ",000"'),
        (step(score="(" * 5000), "goes past the limit of 16 brackets"),
        (step(score="1" + "+1" * 2000), "goes past the limit of 3000 numbers"),
        (step(add="score"), "which is the machine's own; it needs a counter"),
        (step(press="lane 1"), "do[0].press names a rollover; it needs a kicker"),
        (step(lock="target G"), "do[0].lock names a drop_target; it needs a lock"),
        (step(multiball=9), "must be from 2 to 8 balls, not 9"),
    ],
)
def test_a_mistake_names_its_place(rules, message):
    result = run(TABLE | {"rules": rules})
    assert result.returncode == 1
    assert message in result.stderr


def test_the_message_in_the_manual_is_the_real_one():
    scene = json.loads(json.dumps(TABLE | FIRST_SET).replace('"award": "jackpot"', '"award": "jakpot"'))
    assert re.findall(r"```text\ntable.json(.*)", MANUAL)[0] in run(scene).stderr


@pytest.mark.parametrize(
    "options", ["--games 2", "--seed 1", "--players 2", "--autoplay --machine", "--machine --until-rest"]
)
def test_options_that_would_do_nothing_are_refused(options):
    assert run(TABLE, *options.split()).returncode == 2


def test_the_static_library_has_no_plain_names():
    listed = subprocess.check_output(
        ["nm", "-gP", "--defined-only", f"{os.environ['CAROM_BUILD']}/libcarom-pinball.a"], text=True
    )
    names = re.findall(r"^(\w+) T ", listed, re.MULTILINE)
    assert "carom_create_machine" in names
    assert not [name for name in names if not name.startswith(("carom_", "crp_"))]
