"""A run that is killed goes on from its checkpoint, to the same bytes in every file."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import gsd.hoomd
import pytest

SCENE = {
    "bounds": {"min": [0, 0], "max": [12, 12], "periodic": True},
    "material": {"restitution": 0.9},
    "thermostat": {"temperature": 1},
    "spawn": [{"count": 40, "radius": 0.5, "temperature": 1}],
}
KEEP = ("--checkpoint", "run.ckpt")


def options(trace="trace.gsd"):
    files = ("--trace", trace, "--events", "events.csv", "--out", "end.carom", "--plot", "plot.svg")
    return ("scene.json", "--time", 200, "--fps", 3, "--stress", *files)


def results(summary):
    """Takes the files away."""
    files = {
        path.name: path.read_bytes() for path in Path().iterdir() if path.suffix != ".json" and path.name[0] != "."
    }
    for name in files:
        os.remove(name)
    return {**summary, "cpu_seconds": None}, files


def stop_at(carom, words, size, how=signal.SIGKILL, every=1000):
    """Signals a run once its event log has grown to this size, and returns its status."""
    command = [carom.program, "run", *map(str, (*words, *KEEP, "--checkpoint-every", every))]
    draft = Path("events.csv.part")
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while True:  # in short turns, so that it cannot run to its end while this process waits for a core
            process.send_signal(signal.SIGSTOP)
            assert process.poll() is None
            is_due = Path("run.ckpt").exists() and draft.stat().st_size >= size
            if is_due:
                process.send_signal(how)
            process.send_signal(signal.SIGCONT)
            if is_due:
                return process.wait()
            time.sleep(0.002)


@pytest.mark.parametrize("trace", ["trace.gsd", "trace.csv"])
def test_kills_and_interrupts_change_no_byte(carom, trace):
    carom.scene(SCENE)
    words = options(trace)
    expected = results(carom.summary(*words))
    size = len(expected[1]["events.csv"])
    Path("events.csv").write_text("earlier")

    assert stop_at(carom, words, 0.05 * size, signal.SIGTERM) == 130
    further = Path("events.csv.part").stat().st_size + 0.005 * size
    assert stop_at(carom, words, further, every=0) == -signal.SIGKILL  # perhaps in the middle of a checkpoint
    assert stop_at(carom, words, further + 0.25 * size) == -signal.SIGKILL  # far past its checkpoint
    assert Path("events.csv").read_text() == "earlier" and not Path(trace).exists()
    if trace.endswith(".gsd"):
        with gsd.hoomd.open("trace.gsd.part", "rb") as draft:
            assert draft[-1].log["time"] == (len(draft) - 1) / 3

    done = carom("run", *words, *KEEP, "--threads", 2, "--json")
    assert float(done.stderr.split("going on from the checkpoint at ")[1].split()[0]) > 5
    assert results(json.loads(done.stdout)) == expected


def test_a_checkpoint_that_does_not_fit_is_refused_and_kept(carom):
    carom.scene(SCENE)
    stop_at(carom, options(), 5000, signal.SIGINT)
    kept = {path: path.read_bytes() for path in Path().iterdir()}

    def refusal(*more, **changes):
        for name, content in changes.items():
            path = Path(name.replace("_", "."))
            path.unlink() if content is None else path.write_bytes(content)
        before = Path("run.ckpt").read_bytes()
        message = carom("run", *options(), *KEEP, *more, status=1).stderr
        assert Path("run.ckpt").read_bytes() == before
        for path, content in kept.items():
            path.write_bytes(content)
        return message

    whole, events = kept[Path("run.ckpt")], kept[Path("events.csv.part")]
    assert "other options" in refusal("--until-rest")
    assert "another scene" in refusal(scene_json=json.dumps({**SCENE, "material": {}}).encode())
    assert "not a checkpoint" in refusal(run_ckpt=b"my notes")
    assert "damaged" in refusal(run_ckpt=whole[:100] + bytes([whole[100] ^ 1]) + whole[101:])
    assert "snapshot" in refusal(run_ckpt=whole[:-1])
    assert "events.csv.part: it is gone" in refusal(events_csv_part=None)
    assert "has changed" in refusal(events_csv_part=events[:-1])
    assert "has changed" in refusal(events_csv_part=events[:-2] + b"x\n")
    assert "not a GSD trace" in refusal(trace_gsd_part=b"x" + kept[Path("trace.gsd.part")][1:])


@pytest.mark.parametrize(
    "words",
    [
        ("--checkpoint-every", 5),
        ("--checkpoint", "-"),
        ("--checkpoint", "a.csv.part", "--events", "a.csv"),
        (*KEEP, "--events", "-"),
        ("--checkpoint", "a.carom", "--out", "a.carom"),
    ],
)
def test_a_wrong_call(carom, words):
    assert "--checkpoint" in carom("run", "stage.json", *words, status=2).stderr
