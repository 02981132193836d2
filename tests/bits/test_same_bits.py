"""The build that $CAROM_PORT names computes the same bits as the main one.

Each build must write the very bytes that the main one does, and go on from them to the same end. So a snapshot from
any of them goes on identically in all the others.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ["CAROM_BUILD"])
PORT = os.environ["CAROM_PORT"]
FOLDER = BUILD / "ports" / PORT

WINE = os.environ.get("CAROM_WINE")
WINE_SETTINGS = [
    f"WINEPREFIX={FOLDER}/wine",
    "WINEPATH=/usr/x86_64-w64-mingw32/lib",
    "WINEDLLOVERRIDES=mscoree,mshtml=",
]

# The compiler, its flags, the system to cross-compile for, and what runs its programs.
PORTS = {
    "gcc-O0": ("gcc", "-O0", None, []),
    "clang-O0": ("clang", "-O0", None, []),
    "clang-O3": ("clang", "-O3 -march=native", None, []),  # which offers fused multiply-adds
    "arm64": ("aarch64-linux-gnu-gcc", "-O2", "Linux", ["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"]),
    "windows": ("x86_64-w64-mingw32-gcc", "-O2" if WINE else "-O0", "Windows", WINE and ["env", *WINE_SETTINGS, WINE]),
}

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
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=os.environ | {"MAKEFLAGS": ""})
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module", autouse=True)
def build_the_port():
    if PORT in PORTS:
        compiler, flags, system, _ = PORTS[PORT]
        options = [f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_C_FLAGS={flags}", "-DCAROM_WERROR=ON"]
        options += [f"-DCMAKE_SYSTEM_NAME={system}"] if system else []
        options += ["-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"]  # the core needs no package
        call("cmake", "-S", Path(__file__).with_name("alone"), "-B", FOLDER, *options)
        call("cmake", "--build", FOLDER)


def run_main(source, time, out):
    return json.loads(call(BUILD / "same_bits", source, time, out, 1, 1))


def run_port(source, time, out, simd=1, threads=1):
    if PORT == "wasm":
        return json.loads(call("node", ROOT / "bindings/js/tools/run.js", source, "--time", time, "--out", out))
    driver = [*PORTS[PORT][3], *FOLDER.glob("same_bits*")] if PORT in PORTS else [BUILD / "same_bits"]
    return json.loads(call(*driver, source, time, out, simd, threads))


def assert_same(result, expected, snapshot, expected_snapshot):
    assert result["hash"] == expected["hash"]
    assert PORT == "wasm" or result == expected
    assert Path(snapshot).read_bytes() == Path(expected_snapshot).read_bytes()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


if PORT == "windows":

    def test_the_library_cross_compiles_with_its_whole_api():
        declared = call("nm", "--extern-only", "--defined-only", "--just-symbols", BUILD / "libcarom.a").split()
        exports = call("x86_64-w64-mingw32-objdump", "-p", next(FOLDER.rglob("libcarom.dll"))).split()
        names = {name for name in declared if name.startswith("carom_")}
        assert len(names) > 50 and names == {name for name in exports if name.startswith(("carom_", "crm_"))}
        assert (FOLDER / "same_bits.exe").read_bytes().startswith(b"MZ")


if PORT != "windows" or WINE:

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
