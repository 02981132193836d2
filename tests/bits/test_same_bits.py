"""The build that $CAROM_PORT names computes the same bits as the main one.

Each build must write the very bytes that the main one does, and go on from them to the same end. So a snapshot from
any of them goes on identically in all the others.
"""

import json
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ["CAROM_BUILD"])
PORT = os.environ["CAROM_PORT"]
FOLDER = BUILD / "ports" / PORT

WINE = Path("/usr/lib/wine")
WINE_SETTINGS = {
    "WINEPREFIX": str(BUILD / "ports/wine"),
    "WINEPATH": "/usr/x86_64-w64-mingw32/lib",
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # so that it installs nothing, and leaves menus alone
    "WINEDEBUG": "-all",
    "DISPLAY": "",
}


class Port(NamedTuple):
    compiler: str
    flags: str
    options: tuple = ()  # for CMake
    runner: tuple = ()  # what runs its programs


ARM = ("-DCMAKE_SYSTEM_NAME=Linux",), ("qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")
MINGW = ("-DCMAKE_SYSTEM_NAME=Windows",), (WINE / "wine64",)
MSVC = ("--toolchain", Path(__file__).with_name("msvc") / "toolchain.cmake"), (WINE / "wine64",)
PORTS = {
    "gcc-O0": Port("gcc", "-O0"),
    "arm64": Port("aarch64-linux-gnu-gcc", "-O2", *ARM),  # which offers fused multiply-adds
    "windows-mingw": Port("x86_64-w64-mingw32-gcc", "-O0", *MINGW),
    # The build must undo /fp:fast, which Clang remarks on. Wine has no library for the stack checks of /GS.
    "windows-clang-cl": Port("clang-cl-14", "/O1 /fp:fast -Wno-overriding-t-option /GS-", *MSVC),
}
IS_WINDOWS = PORT.startswith("windows")

# SIMD and threads. WebAssembly has no choice of either.
SETTINGS = {"this": [(1, 1), (0, 1), (1, 2), (0, 2)], "wasm": [(1, 1)]}.get(PORT, [(1, 2), (0, 1)])

# Half of each run, in seconds, and the least that must be going on at its end for it to be a test.
WORLDS = {
    "gas": (5, {"hits": 10_000}),
    "pile": (2, {"hits": 1000, "ticks": 100}),
    "stack": (0.1, {"supported": 3000, "ticks": 10}),
    "break": (1, {"hits": 30}),
    "pinball": (10, {"hits": 100}),
}


def call(*command):
    environment = os.environ | WINE_SETTINGS | {"MAKEFLAGS": ""}
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", autouse=True)
def build_the_port():
    if PORT in PORTS:
        compiler, flags, options, _ = PORTS[PORT]
        options = [*options, f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_C_FLAGS={flags}", "-DCAROM_WERROR=ON"]
        options += ["-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"]  # the core needs no package
        call("cmake", "-S", Path(__file__).with_name("alone"), "-B", FOLDER, *options)
        call("cmake", "--build", FOLDER)


@pytest.fixture(scope="module", autouse=IS_WINDOWS)
def keep_wine_running(build_the_port):
    """Else each program would start Wine's services, which hold its output open until they end."""
    quietly = {"env": os.environ | WINE_SETTINGS, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    Path(WINE_SETTINGS["WINEPREFIX"]).mkdir(exist_ok=True)
    with subprocess.Popen([WINE / "wineserver64", "--foreground", "--persistent"], **quietly) as server:
        try:
            subprocess.run([WINE / "wine64", "wineboot"], check=True, **quietly)
            yield
        finally:
            server.terminate()


def run_main(source, time, out):
    return json.loads(call(BUILD / "same_bits", source, time, out, 1, 1))


def run_port(source, time, out, simd=1, threads=1, program="same_bits"):
    if PORT == "wasm":
        return json.loads(call("node", ROOT / "bindings/js/tools/run.js", source, "--time", time, "--out", out))
    program += ".exe" if IS_WINDOWS else ""
    driver = [*PORTS[PORT].runner, FOLDER / program] if PORT in PORTS else [BUILD / program]
    return json.loads(call(*driver, source, time, out, simd, threads))


def assert_same(result, expected, snapshot, expected_snapshot):
    assert result["hash"] == expected["hash"]
    assert PORT == "wasm" or result == expected
    assert Path(snapshot).read_bytes() == Path(expected_snapshot).read_bytes()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


if IS_WINDOWS:

    def test_the_dll_exports_the_api_and_nothing_else():
        declared = call("nm", "--extern-only", "--defined-only", "--just-symbols", BUILD / "libcarom.a").split()
        exports = call("x86_64-w64-mingw32-objdump", "-p", next(FOLDER.rglob("*carom.dll"))).split()
        names = {name for name in declared if name.startswith("carom_")}
        assert len(names) > 50 and names == {name for name in exports if name.startswith(("carom_", "crm_"))}

    def test_the_static_and_the_import_library_are_two():
        needs_dll = [
            "carom.dll" in call("x86_64-w64-mingw32-objdump", "-p", FOLDER / program)
            for program in ("same_bits.exe", "carom/same_bits_shared.exe")
        ]
        assert needs_dll == [False, True]


if PORT in PORTS:

    def test_the_shared_library_runs_alike():
        end = run_main("break", 1, "end.carom")
        assert_same(run_port("break", 1, "its.carom", program="carom/same_bits_shared"), end, "its.carom", "end.carom")


@pytest.mark.parametrize(("simd", "threads"), SETTINGS)
@pytest.mark.parametrize("name", WORLDS)
def test_a_world_runs_and_resumes_alike(name, simd, threads):
    half, least = WORLDS[name]
    run_main(name, 0, "start.carom")
    middle, end = run_main(name, half, "middle.carom"), run_main(name, 2 * half, "end.carom")
    assert all(end[total] >= least[total] for total in least), end
    assert end["hits"] + end["ticks"] > middle["hits"] + middle["ticks"] > 0

    start = "start.carom" if PORT == "wasm" else name
    assert_same(run_port(start, half, "its.carom", simd, threads), middle, "its.carom", "middle.carom")
    assert_same(run_port("middle.carom", half, "its.carom", simd, threads), end, "its.carom", "end.carom")


@pytest.mark.parametrize("name", sorted(path.stem for path in (ROOT / "scenes").glob("*.json")))
def test_a_built_in_scene_runs_alike(name):
    """WebAssembly has the scene loader, and so makes the world itself."""
    call(os.environ["CAROM"], "run", name, "--time", 0, "--out", "start.carom")
    end = run_main("start.carom", 0.25, "end.carom")
    start = name if PORT == "wasm" else "start.carom"
    assert_same(run_port(start, 0.25, "its.carom"), end, "its.carom", "end.carom")


def test_a_recorded_game_of_pinball_replays_alike():
    recording = ROOT / "tests/pinball/samples/game.json"
    call(os.environ["CAROM"], "run", recording, "--time", 0, "--out", "start.carom")
    end = run_main("start.carom", 20, "end.carom")
    assert end["hits"] > 20
    start = recording if PORT == "wasm" else "start.carom"
    assert_same(run_port(start, 20, "its.carom"), end, "its.carom", "end.carom")
