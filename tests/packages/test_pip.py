"""The Python package, installed by pip with no index: the system's NumPy and build tools serve."""

import sys
import tarfile
from pathlib import Path

import pytest

PROGRAM = """
import carom
world = carom.World.load("scene.json")
world.advance_to(3)
print(world.hash, carom.__file__, carom.World.load("stage").picture().svg.count("<svg"))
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
        found, place, pictures = run(python, "-c", PROGRAM).split()
        assert (found, pictures) == (expected_hash, "1") and Path(place).is_relative_to(python.parents[1])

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

    library = next(Path("venv").rglob("libcarom-python.so"))
    library.write_bytes(library.read_bytes().replace(b"libjansson.so", b"libmissing.so"))
    assert "apt install libjansson4 libcsv3" in run(python, "-c", "import carom", fails=True)


def test_a_git_url_made_from_the_sdist(install, package, assert_it_runs, run, tmp_path):
    with tarfile.open(package("*.tar.gz")) as archive:
        archive.extractall("source")
    (source,) = (tmp_path / "source").iterdir()
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--message", "All"]):
        run(*git, *words)
    # The optimiser has no part in what this checks, and would take most of the time.
    install("--find-links", "/usr/share/python-wheels", f"git+{source.as_uri()}", CMAKE_ARGS="-DCMAKE_BUILD_TYPE=None")
    assert_it_runs()


def test_a_build_names_the_library_that_it_lacks(install, package):
    output = install("--no-build-isolation", package("*.tar.gz"), fails=True, PKG_CONFIG_LIBDIR="nowhere")
    assert "'jansson'" in output and "sudo apt install" in output and "Traceback" not in output, output
