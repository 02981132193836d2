"""An installed copy serves a user's program, by each of the ways in that the docs describe."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(bool(os.environ["CAROM_SANITIZE"]), reason="only sanitized programs link with it")

ROOT = Path(__file__).parents[2]
CONSUMER = Path(__file__).with_name("consumer")
HELLO = "hit at 0.75 s, at (4, 0), with impulse 6\n"


def run(*command, cwd=None, text=None, **environment):
    environment = {**os.environ, "MAKEFLAGS": "", **{name: str(value) for name, value in environment.items()}}
    done = subprocess.run(command, cwd=cwd, input=text, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed in one place and then moved, since no file may remember its prefix."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", os.environ["CAROM_BUILD"], "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def libraries(prefix):
    return next(prefix.rglob("libcarom.a")).parent


@pytest.mark.parametrize(
    ("package", "source", "output"),
    [("carom", ROOT / "examples/hello.c", HELLO), ("carom-scene", CONSUMER / "load.c", "3 balls\n")],
)
def test_pkg_config(libraries, tmp_path, package, source, output):
    flags = run("pkg-config", "--cflags", "--libs", package, PKG_CONFIG_PATH=libraries / "pkgconfig")
    run("cc", source, "-o", tmp_path / "program", *shlex.split(flags))
    assert run(tmp_path / "program", LD_LIBRARY_PATH=libraries) == output


def test_cmake_package(prefix, tmp_path):
    run("cmake", "-S", CONSUMER, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    assert [run(tmp_path / name) for name in ("hello", "hello_shared", "load")] == [HELLO, HELLO, "3 balls\n"]


def test_the_command_finds_its_scenes_from_any_folder(prefix, tmp_path):
    assert json.loads(run(prefix / "bin/carom", "run", "stage", "--time", "1", "--json", cwd=tmp_path))["balls"] == 3


def test_the_shared_libraries_export_what_the_headers_declare_and_no_more(prefix, libraries):
    headers = "".join(path.read_text() for path in (prefix / "include/carom").glob("*.h"))
    declared = set(re.findall(r"\b(carom_\w+)\(", headers))
    symbols = run("nm", "--dynamic", "--defined-only", "--just-symbols", *libraries.glob("*.so")).split()
    assert {symbol for symbol in symbols if not symbol.endswith(":")} == declared


def test_the_shared_libraries_are_named_after_the_release(prefix, libraries):
    release = re.search(r"\d+\.\d+", run(prefix / "bin/carom", "--version"))[0]
    for name in ("libcarom.so", "libcarom-scene.so"):
        assert re.search(r"SONAME +(\S+)", run("objdump", "-p", libraries / name))[1] == f"{name}.{release}"


def test_the_guide_calls_the_library_from_another_language(libraries):
    (sample,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)
    assert run(sys.executable, "-", text=sample, LD_LIBRARY_PATH=libraries) == "1.5\n"


def test_the_static_core_keeps_to_its_prefixes(libraries):
    symbols = run("nm", "--extern-only", "--defined-only", "--just-symbols", libraries / "libcarom.a").split()
    assert [symbol for symbol in symbols if not symbol.startswith(("carom_", "crm_"))] == []


def test_the_core_takes_no_inexact_function_from_the_platform(libraries):
    symbols = run("nm", "--undefined-only", "--just-symbols", libraries / "libcarom.a").split()
    inexact = re.compile(r"(a?(sin|cos|tan)h?|sincos|atan2|exp2?|expm1|log(2|10|1p)?|pow|cbrt|hypot)[fl]?")
    assert [symbol for symbol in symbols if inexact.fullmatch(symbol)] == []


@pytest.mark.parametrize("compiler", [("cc", "-xc", "-std=c99"), ("c++", "-xc++", "-std=c++11")])
def test_each_header_compiles_alone(prefix, compiler):
    strict = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only", f"-I{prefix}/include"]
    for header in (prefix / "include/carom").glob("*.h"):
        run(*compiler, *strict, "-", text=f"#include <carom/{header.name}>\n")
