"""The C programs of each release's manual compile against today's headers, and still do what it says.

An archive holds a release's examples, from which its README and tutorial quote, and its other pages with C in them.
"""

import os
import re
import subprocess
import tarfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLES = Path(__file__).with_name("samples")

# The samples of a page run one after another, with the variables that its text takes as given.
AROUND_SAMPLES = """
#include <carom/carom.h>
#include <carom/player.h>
#include <carom/scene.h>
#include <stdlib.h>
int main(void) {
    carom_world *world; carom_ball_id ball; carom_wall_id wall; double now = 0.1;
    { %s }
    (void)world; (void)ball; (void)wall; (void)now;
    printf("last error: [%%s]\\n", carom_error_message());
}
"""

OUTPUTS = {
    "examples/breakout.c": r"\n0 bricks left, [1-9]\d* returns, 0 misses\n",
    "examples/cannon.c": r"Try \d+",
    "examples/hello.c": r"^hit at 0\.75 s, at \(4, 0\), with impulse 6\n$",
    "examples/merge.c": r"\n\d+ balls, at rest\n$",
    "examples/pot.c": r"\nball \d drops into the \w+ \w+ pocket\n",
    "examples/two_balls.c": r"impulse 6\b",
    "docs/api.md": r"travel is 1\nlast error: \[\]\n$",
    "docs/billiards.md": r"last error: \[\]\n$",
    "docs/scenes.md": r'"time": 5,',
}
NEW_IN_0_2 = {
    "docs/computer-player.md": r"\.\nlast error: \[\]\n$",
    "docs/forces.md": r"last error: \[\]\n$",
    "docs/matches.md": r"\.\nlast error: \[\]\n$",
    "docs/pinball-rules.md": r"^GAME OVER: [1-9]\d+ points",
}
RELEASES = {"0.1.0": OUTPUTS, "0.2.0": OUTPUTS | NEW_IN_0_2}


def source_of(release, name):
    with tarfile.open(SAMPLES / f"manual-{release}.tar.gz") as archive:
        text = archive.extractfile(name).read().decode()
    return text if name.endswith(".c") else AROUND_SAMPLES % "".join(re.findall(r"```c\n(.*?)```", text, re.DOTALL))


@pytest.mark.parametrize(("release", "name"), [(release, name) for release in RELEASES for name in RELEASES[release]])
def test_a_program_of_the_manual(release, name, tmp_path):
    (tmp_path / "program.c").write_text(source_of(release, name))
    (tmp_path / "mine.json").write_text((ROOT / "scenes/stage.json").read_text())
    options = ["-Wall", "-Werror", f"-I{ROOT}/include", f"-L{os.environ['CAROM_BUILD']}"]
    options += [f"-fsanitize={names}" for names in [os.environ["CAROM_SANITIZE"]] if names]
    libraries = [f"-l:libcarom{part}.a" for part in ("-match", "-pinball", "-scene", "")] + [
        "-ljansson",
        "-lcsv",
        "-lm",
    ]
    subprocess.run([os.environ["CC"], *options, "program.c", *libraries], cwd=tmp_path, check=True)
    # The input is for the game, cannon.c: a hint, and then quit. The pages' samples do not all free their worlds.
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}
    output = subprocess.check_output([tmp_path / "a.out"], cwd=tmp_path, env=environment, input="h\nq\n", text=True)
    assert re.search(RELEASES[release][name], output), output
