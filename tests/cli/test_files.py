"""Output files are replaced whole or not at all, and Ctrl-C loses nothing."""

import json
import os
import pty
import resource
import signal
import stat
import subprocess
from pathlib import Path

import pytest

OUTPUTS = ("--out", "end.json", "--trace", "trace.csv", "--events", "events.jsonl")


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.is_file()}


@pytest.fixture
def earlier(carom):
    """The folder, with a file in the place of each output."""
    for name in OUTPUTS[1::2]:
        Path(name).write_text("earlier")
    return folder()


def start_endless_run(carom, *words, files_begun=1, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    process = subprocess.Popen([carom.program, "run", "stage.json", "--time", "1e9", "--json", *words], **options)
    carom.wait_for_output(process, files_begun)
    return process


def test_success_replaces_all_and_leaves_nothing_else(carom, earlier):
    carom("run", "stage.json", "--time", 1, *OUTPUTS)
    assert folder().keys() == earlier.keys()
    assert b"earlier" not in folder().values()


@pytest.mark.parametrize("option", ["--out", "--trace", "--events"])
def test_a_full_device_fails_and_loses_nothing(carom, earlier, option):
    done = carom("run", "stage.json", "--time", 1, *OUTPUTS, option, "/dev/full", status=1)
    assert "/dev/full: cannot write: No space left on device" in done.stderr
    assert folder() == earlier


def test_a_file_that_cannot_grow_fails_and_loses_nothing(carom, earlier):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    for words in (OUTPUTS, ("--out", "end.carom")):
        assert "cannot write: File too large" in carom("run", "stage.json", *words, status=1, preexec_fn=limit).stderr
        assert folder() == earlier


def test_a_lost_summary_fails_and_loses_nothing(carom, earlier):
    with Path("/dev/full").open("w") as full:
        assert "standard output" in carom("run", "stage.json", "--time", 1, *OUTPUTS, status=1, stdout=full).stderr
    assert folder() == earlier


def test_an_action_that_fails_loses_nothing(carom, earlier):
    scene = json.loads(earlier["stage.json"])
    scene["actions"] = [{"time": 1, "add": {"position": [900, 0], "radius": 1}}]
    done = carom("run", "-", *OUTPUTS, status=1, input=json.dumps(scene))
    assert "bounds" in done.stderr
    assert folder() == earlier


@pytest.mark.parametrize("path", ["absent/end.json", "stage.json/end.json", "./", "absent/"])
def test_an_unwritable_path_is_found_before_the_run(carom, earlier, path):
    done = carom("run", "stage.json", "--time", 1e9, *OUTPUTS, "--out", path, status=1)
    assert f"{path}: cannot write" in done.stderr
    assert folder() == earlier


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write to any file")
def test_a_read_only_file_is_left_alone(carom, earlier):
    Path("end.json").chmod(0o444)
    assert "Permission denied" in carom("run", "stage.json", *OUTPUTS, status=1).stderr
    assert folder() == earlier


def test_links_and_modes_are_kept(carom):
    Path("store").mkdir()
    Path("store/end.json").touch(0o640)
    Path("end.json").symlink_to("store/end.json")
    Path("trace.csv").symlink_to("store/new.csv")
    carom("run", "stage.json", "--time", 0, *OUTPUTS, umask=0o027)
    assert Path("end.json").is_symlink()
    assert len(json.loads(Path("store/end.json").read_text())["balls"]) == 50
    assert {stat.S_IMODE(path.stat().st_mode) for path in Path("store").iterdir()} == {0o640}
    assert "same file" in carom("run", "stage", "--trace", "trace.csv", "--events", "store/new.csv", status=2).stderr


def test_standard_output_carries_the_data_alone(carom):
    done = carom("run", "stage.json", "--time", 1, "--out", "-")
    assert len(json.loads(done.stdout)["balls"]) == 50
    assert "50 balls" in done.stderr
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        carom("run", "stage.json", "--time", 0, "--trace", "/dev/stdout", stdout=log)
    assert Path("log").read_text().startswith("earlier\ntime,id,")


def test_a_file_that_cannot_be_put_in_place_takes_the_others_back(carom, earlier):
    Path("trace.csv").unlink()
    process = start_endless_run(carom, *OUTPUTS)
    Path("events.jsonl").unlink()
    Path("events.jsonl").mkdir()
    process.send_signal(signal.SIGINT)
    assert b"events.jsonl: cannot write" in process.communicate(timeout=60)[1]
    assert process.returncode == 1
    assert folder() == {name: earlier[name] for name in ("stage.json", "end.json")}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_still_writes_everything(carom, number):
    # The trace has a frame at time 0, so only the events show that time has passed.
    process = start_endless_run(carom, *OUTPUTS, files_begun=2)
    process.send_signal(number)
    output, errors = process.communicate(timeout=60)
    summary = json.loads(output)
    assert (process.returncode, summary["interrupted"]) == (130, True)
    assert b"\r" not in errors
    assert json.loads(Path("end.json").read_text())["time"] == summary["time"] > 0
    assert float(Path("trace.csv").read_text().splitlines()[-1].split(",")[0]) == summary["time"]
    assert len(Path("events.jsonl").read_text().splitlines()) == summary["ball_hits"] + summary["wall_hits"]
    assert len(folder()) == 4


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGUSR1])
def test_a_killed_run_leaves_nothing_behind(carom, earlier, number):
    process = start_endless_run(carom, *OUTPUTS, files_begun=2)
    process.send_signal(number)
    process.communicate(timeout=60)
    assert process.returncode == -number
    assert folder() == earlier


def test_a_terminal_gets_a_progress_bar(carom):
    ours, theirs = pty.openpty()
    process = start_endless_run(
        carom, "--trace", "t.csv", "--fps", "0.01", stderr=theirs, env={**os.environ, "TERM": "xterm"}
    )
    os.close(theirs)
    shown = os.read(ours, 1000)
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)
    os.close(ours)
    assert shown.startswith(b"\rsimulating [")
