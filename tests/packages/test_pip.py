"""The Python package, installed by pip with no index: the system's NumPy and build tools serve."""

import re
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

PROGRAM = """
import carom
world = carom.World.load("scene.json")
world.advance_to(3)
print(world.hash, carom.World.load("stage").picture().svg.count("<svg"), carom.__file__)
print(*{line.split()[-1] for line in open("/proc/self/maps") if "libjansson" in line or "libcsv" in line})
"""

TYPED_PROGRAM = """
import carom
world = carom.World(bounds=((0, 0), (9, 9)))
world.add_ball(position=world.positions[0], radius="big")
reveal_type(world.ball("cue").velocity)
"""


@pytest.fixture
def python(run, expected_hash, tmp_path):
    run(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
    return tmp_path / "venv/bin/python"


@pytest.fixture
def install(run, python):
    def pip(*words, **options):
        offline = ["--isolated", "--no-index", "--no-cache-dir", "--disable-pip-version-check"]
        return run(python, "-m", "pip", "install", *offline, *words, **options)

    return pip


@pytest.fixture
def assert_it_runs(run, python, expected_hash):
    def check():
        found, pictures, *places = run(python, "-c", PROGRAM).split()
        assert (found, pictures, len(places)) == (expected_hash, "1", 3)
        assert all(Path(place).is_relative_to(python.parents[1]) for place in places), places

    return check


def test_the_wheel(install, package, assert_it_runs, run, python):
    assert "-py3-none-" in package("*.whl").name
    install(package("*.whl"))
    assert_it_runs()

    Path("mypy.ini").write_text("[mypy]\n[mypy-distributed,cloudpickle]\nfollow_imports = skip\n")  # to save time
    report = run(
        "mypy", "--enable-incomplete-feature=Unpack", "--python-executable", python, "-c", TYPED_PROGRAM, fails=True
    )
    assert 'Argument "radius"' in report and "Found 1 error" in report and "builtins.float, builtins.float]" in report

    next(Path("venv").rglob("libcarom-python.so")).write_bytes(b"damaged")
    assert "carom's engine cannot be loaded" in run(python, "-c", "import carom", fails=True)


def test_the_wheel_needs_only_libc_and_has_the_licences_of_what_it_carries(package, run, tmp_path):
    with zipfile.ZipFile(package("*.whl")) as wheel:
        wheel.extractall(tmp_path)
    libraries = {path.name: path for path in tmp_path.rglob("*.so*")}
    needed = {
        name for path in libraries.values() for name in re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "-d", path))
    }
    from_the_system = {name for name in needed - libraries.keys() if not name.startswith("ld-linux")}
    assert from_the_system == {"libc.so.6", "libm.so.6"}

    bundled = tmp_path / "carom/bundled"
    assert "Permission is hereby granted" in (bundled / "jansson-licence.txt").read_text()
    assert "TERMS AND CONDITIONS FOR COPYING" in (bundled / "csv-licence.txt").read_text()
    assert libraries.keys() == {"libcarom-python.so", "libjansson.so.4", "libcsv.so.3"}  # another needs its licence too


def test_a_git_url_made_from_the_sdist_and_built_by_gcc_11(install, package, assert_it_runs, run, tmp_path):
    with tarfile.open(package("*.tar.gz")) as archive:
        archive.extractall("source")
    (source,) = (tmp_path / "source").iterdir()
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--message", "All"]):
        run(*git, *words)
    # The optimiser has no part in what this checks, and would take most of the time.
    settings = {"CC": "gcc-11", "CMAKE_ARGS": "-DCMAKE_BUILD_TYPE=None -DCAROM_WERROR=ON"}
    install("--find-links", "/usr/share/python-wheels", f"git+{source.as_uri()}", **settings)
    assert ") 11." in run("readelf", "--string-dump=.comment", next(Path("venv").rglob("libcarom-python.so")))
    assert_it_runs()


def test_a_build_names_the_library_that_it_lacks(install, package):
    output = install("--no-build-isolation", package("*.tar.gz"), fails=True, PKG_CONFIG_LIBDIR="nowhere")
    assert "'jansson'" in output and "sudo apt install" in output and "Traceback" not in output, output
