"""scripts/includes.py, on small trees of files."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ROWS = "| `apps/viewer` | |\n| `apps/draw` | |\n| `games` | |\n| `src/base` | |\n"
SOUND_TREE = {
    "src/base/memory.h": "",
    "games/rules.h": "#include <carom/carom.h>\n",
    "apps/draw/list.h": '#include "games/rules.h"\n',
    "apps/viewer/state.h": '#include "draw/list.h"\n',
    "apps/viewer/state.c": '#include "viewer/state.h"\n/* press() */\nvoid tick(game *it)\n{\n    it->press();\n}\n',
    "apps/viewer/cue/keys.h": "",
    "apps/viewer/cue/keys.c": '#include "viewer/state.h"\nvoid press(void)\n{\n    tick(0);\n}\n',
}


def check(folder, files):
    for path, text in {**files, "docs/architecture.md": ROWS}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    (folder / "scripts").mkdir()
    script = shutil.copy(ROOT / "scripts/includes.py", folder / "scripts")
    return subprocess.run([sys.executable, script, *files], capture_output=True, text=True, check=False)


def test_layers_that_point_down_pass(tmp_path):
    result = check(tmp_path, SOUND_TREE)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("path", "line", "words"),
    [
        ("games/rules.h", '#include "draw/list.h"', "apps/draw, which is not below games"),
        ("games/rules.h", '#include "apps/viewer/state.h"', "apps/viewer, which is not below games"),
        ("games/rules.h", '#include "../src/base/memory.h"', "only the public headers"),
        ("apps/viewer/state.c", '#include "viewer/cue/keys.h"', "in a circle"),
        ("apps/viewer/state.c", "static void poke(void)\n{\n    press();\n}", "in a circle"),
    ],
)
def test_a_fault_is_named(tmp_path, path, line, words):
    result = check(tmp_path, {**SOUND_TREE, path: f"{SOUND_TREE[path]}{line}\n"})
    assert result.returncode == 1
    assert words in result.stderr
