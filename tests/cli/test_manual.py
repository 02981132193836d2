"""The commands that the manual shows do run."""

import re
import shlex
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


def commands_of(page):
    blocks = "".join(re.findall(r"```sh\n(.*?)```", (DOCS / page).read_text(), re.DOTALL))
    return [shlex.split(line, comments=True) for line in re.findall(r"^carom ([^|>\n]*)", blocks, re.MULTILINE)]


@pytest.mark.parametrize("page", [path.name for path in sorted(DOCS.glob("*.md")) if commands_of(path.name)])
def test_the_commands_of_a_page(carom, page):
    Path("breaks.csv").write_text("speed,aim_deg\n7,90\n")
    Path("disks.json").write_text((DOCS / "research.md").read_text().split("```json")[1].split("```")[0])
    Path("table.json").write_text((DOCS.parent / "examples/ramp_table.json").read_text())
    for words in commands_of(page):
        if words[0] == "play":  # which needs a window
            assert {word for word in words if word.startswith("--")} <= set(carom("play", "--help").stdout.split())
        elif words[0] == "scenes":
            carom(*words)
        elif words[0] == "match":
            carom(*words, "--games", 1, "--budget", 20)
        else:
            carom(*words, *([] if "--time" in words and words[0] == "run" else ["--time", 0.1]))


def test_a_snapshot_goes_on_as_its_page_says(carom):
    first, second = commands_of("snapshots.md")
    carom(*first)
    assert carom.summary(*second[1:])["hash"] == carom.summary("crowd", "--time", 8)["hash"]
