"""Input in other encodings, and through descriptors of every kind."""

import json
import os
import socket
import subprocess
from pathlib import Path

import pytest

TABLE = "name;x;y\nШар;0,5;0,5\n"


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "utf-16", "shift_jis"])
def test_another_encoding_is_read_once_it_is_named(carom, encoding):
    Path("balls.csv").write_text(TABLE, encoding)
    assert "--encoding" in carom("run", carom.scene({}), "--balls", "balls.csv", status=1).stderr
    for scene_encoding in ("utf-8", encoding):
        Path("scene.json").write_text('{"title": "Стол"}', scene_encoding)
        carom("run", "scene.json", "--balls", "balls.csv", "--encoding", encoding, "--out", "end.json")
        end = json.loads(Path("end.json").read_text("utf-8"))
        assert (end["title"], end["balls"][0]["name"]) == ("Стол", "Шар")
    Path("shots.csv").write_text("Удары\nspeed;aim_deg\n1,5;90\n", encoding)
    assert "--encoding" in carom("shots", "pool", "shots.csv", status=1).stderr
    assert "1 shot" in carom("shots", "pool", "shots.csv", "--encoding", encoding).stdout


def test_a_byte_order_mark_outranks_the_option(carom):
    Path("balls.csv").write_text(TABLE, "utf-8-sig")
    done = carom("run", carom.scene({}), "--balls", "balls.csv", "--encoding", "cp1251", "--out", "-", encoding="utf-8")
    assert json.loads(done.stdout)["balls"][0]["name"] == "Шар"


@pytest.mark.parametrize(
    ("words", "sent", "answer"),
    [
        ("run - --out -", '{"title": "sent"}', '"sent"'),
        ("run /dev/stdin --out /dev/stdout", '{"title": "sent"}', '"sent"'),
        ("run /dev/fd/{0} --out /dev/fd/{0}", '{"title": "sent"}', '"sent"'),
        ("run scene.json --balls - --out -", "name,x,y\nsent,1,2\n", '"sent"'),
        ("shots pool - --out -", "speed,aim_deg\n1.75,90\n", "1,1.75,90,"),
        ("render scene.json --balls - --time 0 --out a.svg", "x,y\n1,2\n", "Wrote a.svg"),
    ],
)
def test_one_socket_carries_input_and_output(carom, words, sent, answer):
    carom.scene({})
    ours, theirs = socket.socketpair()
    with ours, theirs:
        ours.sendall(sent.encode())
        ours.shutdown(socket.SHUT_WR)
        streams = {"pass_fds": [theirs.fileno()]} if "{0}" in words else {"stdin": theirs, "stdout": theirs}
        carom(*words.format(theirs.fileno()).split(), **streams)
        assert answer in ours.recv(1 << 16).decode()


def test_a_file_on_standard_input_is_read_from_where_it_stands(carom):
    Path("both").write_text('skipped\n{"title": "Mine"}')
    with Path("both").open("rb", buffering=0) as file:
        file.readline()
        assert "Mine" in carom("run", "-", stdin=file).stdout


def test_a_pipe_that_does_not_block_is_waited_for(carom):
    theirs, ours = os.pipe()
    os.set_blocking(theirs, False)
    with subprocess.Popen([carom.program, "run", "-"], stdin=theirs, stdout=subprocess.PIPE) as process:
        os.close(theirs)
        with os.fdopen(ours, "wb", buffering=0) as pipe:
            for _ in range(100_000):  # a byte at a time, so that the reader runs dry
                pipe.write(b" ")
            pipe.write(b'{"title": "Mine"}')
        assert b"Mine" in process.communicate(timeout=60)[0]
