"""CMake names a compiler that cannot build carom, before it compiles anything."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def cmake(*arguments):
    done = subprocess.run(["cmake", *map(str, arguments)], capture_output=True, text=True)
    return done.returncode, " ".join(done.stderr.split())


def check(name, version):
    identity = [f"-DCMAKE_C_COMPILER_ID={name}", f"-DCMAKE_C_COMPILER_VERSION={version}", "-DCMAKE_C_COMPILER=/bin/cc"]
    return cmake(*identity, "-P", ROOT / "cmake/compiler.cmake")


@pytest.mark.parametrize(
    ("name", "version", "words"),
    [
        ("MSVC", "19.38", ["MSVC 19.38 (/bin/cc)", "vector extensions", "clang-cl"]),
        ("TinyCC", "", ["TinyCC", "vector extensions", "GCC 8 or later"]),
        ("", "", ["(/bin/cc)", "GCC 8 or later"]),
        ("GNU", "7.5.0", ["GCC 7.5.0", "too old", "GCC 8 or later"]),
        ("Clang", "5.0.2", ["Clang 5.0.2", "too old", "Clang 6 or later"]),
    ],
)
def test_a_compiler_that_cannot_work_is_named(name, version, words):
    status, message = check(name, version)
    assert status != 0 and all(word in message for word in words), message


@pytest.mark.parametrize(
    ("name", "version"), [("GNU", "8.1.0"), ("GNU", "11.4.0"), ("Clang", "14.0.6"), ("AppleClang", "15.0")]
)
def test_one_that_can_is_let_through(name, version):
    assert check(name, version) == (0, "")


def test_the_project_makes_that_check(tmp_path):
    as_gcc_7 = ["-DCMAKE_C_COMPILER=gcc", "-DCMAKE_C_FLAGS=-U__GNUC__ -D__GNUC__=7"]
    status, message = cmake("-S", ROOT, "-B", tmp_path, *as_gcc_7)
    assert status != 0 and "carom cannot be built with GCC 7." in message, message
