"""The GIL, sharing a world, and Ctrl-C."""

import contextlib
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import carom

FOR_EVER = 1e12


@contextlib.contextmanager
def control_c_soon():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        yield
    signal.signal(signal.SIGINT, previous)


def test_another_thread_runs_during_an_advance(gas):
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # now only a release of the GIL lets the main thread back in
    turns = 0
    try:
        worker = threading.Thread(target=gas.advance_to, args=(500,))
        worker.start()
        while worker.is_alive():
            turns += 1
            time.sleep(0.001)
    finally:
        sys.setswitchinterval(interval)
    assert turns > 3 and gas.time == 500


def test_threads_take_turns_on_one_world(gas):
    snapshot = gas.snapshot()

    def meddle(number):
        for _ in range(60):
            gas.advance_by(0.02)
            with contextlib.suppress(carom.NotFoundError):  # another thread may restore at any time
                name = f"{number}:{gas.spawn(1, radius=0.5)[0]}:{os.urandom(4).hex()}"
                gas.set_ball(number, name=name)
                assert gas.ball(number).name in (name, None)
            assert gas.positions.shape[0] >= 200 and gas.copy().ball_count >= 200
            gas.take_events()
            if number == 0:
                gas.restore(snapshot)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(meddle, range(4)))
    assert gas.max_overlap() < 1e-9


def test_control_c_interrupts_an_advance_and_spoils_nothing(gas):
    undisturbed = gas.copy()
    with control_c_soon():
        gas.advance_to(FOR_EVER)
    end = gas.time + 1
    for world in (gas, undisturbed):
        world.advance_to(end)
    assert gas.hash == undisturbed.hash


def test_control_c_ends_the_threads_of_a_sweep(gas):
    with control_c_soon():
        carom.sweep(lambda world: world.advance_to(FOR_EVER), [gas] * 5, threads=2)
    assert [thread.name for thread in threading.enumerate() if thread.name.startswith("carom")] == []


def test_control_c_interrupts_shots(pool):
    with control_c_soon():
        carom.play_shots(pool, 8, [1.5] * 1_000_000, follow=[], threads=2)
