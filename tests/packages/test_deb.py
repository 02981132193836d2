"""The .deb, installed into a root of its own so that the system stays as it is."""

import json
import re
import shlex
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_it_installs_runs_and_leaves_nothing_behind(run, package, expected_hash, tmp_path):
    # With a copy of the system's list of packages, dpkg checks the dependencies against what is really there.
    root = tmp_path / "root"
    (root / "var/lib/dpkg/info").mkdir(parents=True)
    for name in ("status", "info/format"):
        shutil.copy(Path("/var/lib/dpkg", name), root / "var/lib/dpkg" / name)
    dpkg = ["dpkg", f"--root={root}", "--force-not-root", "--force-bad-path", "--no-triggers", "--log=dpkg.log"]
    run(*dpkg, "--install", package("*.deb"))

    command = root / "usr/bin/carom"
    assert json.loads(run(command, "run", "scene.json", "--time", 3, "--json"))["hash"] == expected_hash
    run(command, "render", "stage", "--time", 1, "--out", "stage.png")

    libraries = next(root.rglob("libcarom.so")).parent
    flags = run("pkg-config", "--cflags", "--libs", "carom", PKG_CONFIG_PATH=libraries / "pkgconfig")
    run("cc", ROOT / "examples/hello.c", *shlex.split(flags))
    assert run("./a.out", LD_LIBRARY_PATH=libraries).startswith("hit at 0.75 s")

    manual = run("man", "--local-file", root / "usr/share/man/man1/carom.1.gz", LC_ALL="C", MANWIDTH=200)
    names = re.findall(r"^  (\w+)  ", run(command, "--help"), re.MULTILINE)
    assert "run" in names
    for name in names:
        section = manual.split(f"\nCAROM {name.upper()}\n")[1].split("\nCAROM ")[0]
        assert set(re.findall(r"--[\w-]+", run(command, name, "--help"))) <= set(re.findall(r"--[\w-]+", section))

    run(*dpkg, "--purge", "carom")
    assert [path for path in root.glob("usr/**/*") if not path.is_dir()] == []


def test_lintian_finds_no_fault(run, package):
    assert run("lintian", "--fail-on", "error,warning", package("*.deb")) == ""
