"""Help, wrong calls and the built-in scenes."""

import json
import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def test_help_and_version(carom):
    assert re.fullmatch(r"carom \d+\.\d+\.\d+ \(physics revision \d+\)\n", carom("--version").stdout)
    assert "scenes" in carom("--help").stdout
    assert "Usage" in carom(status=2).stderr
    text = carom("run", "--help").stdout
    assert text == carom("help", "run").stdout
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("command", ["run", "shots"])
def test_the_manual_has_every_option(carom, command):
    manual = (DOCS / "command.md").read_text()
    options = set(re.findall(r"--[a-z-]+", carom(command, "--help").stdout))
    assert len(options) > (8 if command == "run" else 5)
    assert {option for option in options if option not in manual} == set()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("fly", "unknown command 'fly'"),
        ("run", "SCENE is missing"),
        ("run stage pit", "unexpected 'pit'"),
        ("run stage --tiem 1", "did you mean '--time'?"),
        ("run stage -o x.json", "did you mean '--out'?"),
        ("run stage -- --json", "unexpected '--json'"),
        ("run stage --t 1", "unknown option '--t'"),
        ("run - --balls -", "cannot both be standard input"),
        ("run stage --time", "--time needs a value"),
        ("run stage --out --json", "--out needs a value"),
        ("run stage --time=1,5", "needs a number, not '1,5'"),
        ("run stage --time nan", "needs a number"),
        ("run stage --time -1", "--time must be from 0"),
        ("run stage --fps 0", "--fps must be from"),
        ("run stage --threads 1.5", "needs a whole number"),
        ("run stage --help=me", "--help takes no value"),
        ("run stage --json=yes", "takes no value"),
        ("run stage --out state.txt", "must end in .json or .carom"),
        ("run stage --trace a.csv --events ./a.csv", "name the same file"),
        ("run stage --trace - --events /dev/stdout", "name the same file"),
        ("run stage --balls a.csv --trace a.csv", "would overwrite the table"),
        ("run stage --events a.csv --event-types ball,wal", "no type 'wal'"),
        ("run stage --event-types ball", "needs --events"),
    ],
)
def test_a_wrong_call_says_why(carom, words, message):
    done = carom(*words.split(), status=2)
    assert message in done.stderr
    assert done.stdout == ""


def test_built_in_scenes_are_listed_and_printed(carom):
    listed = re.findall(r"^(\S+) +\S", carom("scenes").stdout, re.MULTILINE)
    assert {"stage", "crowd", "cradle", "pi", "gas"} <= set(listed)
    text = carom("scenes", "stage").stdout
    piped = json.loads(carom("run", "-", "--time", 3, "--json", input=text).stdout)
    Path("stage").mkdir()
    assert carom.summary("stage", "--time", 3)["hash"] == piped["hash"]
    assert 'did you mean "cradle"?' in carom("scenes", "cradel", status=1).stderr


def test_a_missing_file_is_named(carom):
    assert "absent.json: cannot read: No such file" in carom("run", "absent.json", status=1).stderr
    assert "absent.csv: cannot read" in carom("run", "stage", "--balls", "absent.csv", status=1).stderr


def test_a_huge_file_is_refused_unread(carom):
    with Path("huge.json").open("wb") as file:
        file.truncate(2**30 + 1)
    assert "huge.json: is larger than the limit of 1 GiB" in carom("run", "huge.json", status=1).stderr


def test_a_damaged_snapshot_is_refused(carom):
    carom("run", "stage.json", "--time", 1, "--out", "good.carom")
    good = Path("good.carom").read_bytes()
    for bad in (good[:-9], good[:200] + bytes([good[200] ^ 1]) + good[201:], b"?" + good[1:]):
        Path("bad.carom").write_bytes(bad)
        assert re.search("bad.carom: .*(damaged|cut short)", carom("run", "bad.carom", status=1).stderr)


def test_text_from_a_scene_cannot_steer_the_terminal(carom):
    nasty = "a\x1b[2J\x9b\rb"
    shown = r"a\x1b[2J\u009b\x0db"
    assert shown in carom("run", carom.scene({"title": nasty})).stdout
    assert shown in carom("run", carom.scene({nasty: 1}), status=1).stderr


def samples_of(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def test_the_samples_of_the_manual_run(carom):
    stage, zones, tethers, pool, pinball, ramps = samples_of("scenes.md", "json")
    Path("table.csv").write_text(*samples_of("scenes.md", "csv"))
    done = carom("run", "-", "--balls", "table.csv", input=stage)
    assert "23 balls" in done.stdout
    assert "overlap" not in done.stderr
    for scene in (zones, tethers, pool, pinball, ramps):
        assert carom("run", "-", input=scene).stderr == ""
    Path("shots.csv").write_text(*samples_of("command.md", "csv"))
    assert "3 shots" in carom("shots", "-", "shots.csv", input=pool).stdout
