"""The C samples of a guide compile and run, one after another."""

import json
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
PROGRAM = """
#include <carom/carom.h>
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    carom_world *world; carom_ball_id ball; carom_wall_id wall; double now = 0.1;
    %s
    (void)wall; (void)now;
    printf("%%zu balls, %%zu walls, at %%g s [%%s]\\n",
           carom_ball_count(world), carom_wall_count(world), carom_time(world), carom_error_message());
    carom_destroy_world(world);
}
"""


def output_of_samples(page, tmp_path, program=PROGRAM, libraries=()):
    samples = re.findall(r"```c\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    sanitizers = [f"-fsanitize={names}" for names in [os.environ["CAROM_SANITIZE"]] if names]
    linked = [f"-L{os.environ['CAROM_BUILD']}", *libraries, "-l:libcarom.a", "-lm"]
    (tmp_path / "guide.c").write_text(program % "".join(samples))
    command = [os.environ["CC"], "-Wall", "-Werror", *sanitizers, f"-I{ROOT}/include", "guide.c", *linked]
    subprocess.run(command, cwd=tmp_path, check=True)
    return subprocess.run([tmp_path / "a.out"], cwd=tmp_path, check=True, capture_output=True, text=True).stdout


def test_the_samples_of_the_api_guide(tmp_path):
    assert output_of_samples("api.md", tmp_path).endswith("travel is 1\n100 balls, 0 walls, at 1.1 s []\n")


def test_the_samples_of_the_forces_page(tmp_path):
    assert output_of_samples("forces.md", tmp_path) == "1 balls, 3 walls, at 4 s []\n"


def test_the_samples_of_the_billiards_page(tmp_path):
    assert re.fullmatch(r"1\d balls, 12 walls, at 1?\d\.\d+ s \[\]\n", output_of_samples("billiards.md", tmp_path))


def test_the_sample_of_the_scene_page(tmp_path):
    (tmp_path / "mine.json").write_text((ROOT / "scenes/stage.json").read_text())
    program = "#include <carom/carom.h>\n#include <carom/scene.h>\nint main(void) { %s }"
    output = output_of_samples("scenes.md", tmp_path, program, ["-l:libcarom-scene.a", "-ljansson", "-lcsv"])
    assert json.loads(output)["time"] == 5


def test_the_sample_of_the_page_on_rules(tmp_path):
    program = "#include <carom/scene.h>\nint main(void) { %s }"
    libraries = ["-l:libcarom-pinball.a", "-l:libcarom-scene.a", "-ljansson", "-lcsv"]
    assert re.fullmatch(
        r"GAME OVER: [1-9]\d+ points.\n", output_of_samples("pinball-rules.md", tmp_path, program, libraries)
    )


def test_the_samples_of_the_pages_on_matches(tmp_path):
    program = "#include <carom/player.h>\n#include <stdio.h>\nint main(void) { %s }"
    for page in ("matches.md", "computer-player.md"):
        assert output_of_samples(page, tmp_path, program, ["-l:libcarom-match.a"]).endswith(".\n")
