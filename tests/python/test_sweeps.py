"""Sweeps on threads and on a real Dask cluster of worker processes, and the examples and docs that use them."""

import contextlib
import functools
import operator
import os
import re
import signal
import subprocess
import sys
import time
import weakref
from pathlib import Path

import cloudpickle
import dask
import numpy as np
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import carom

ROOT = Path(__file__).parents[2]

cloudpickle.register_pickle_by_value(sys.modules[__name__])  # the workers cannot import this file


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """Everything listens on loopback. Dask starts a new worker in place of one that dies."""
    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    folder = str(tmp_path_factory.mktemp("dask"))
    with (
        dask.config.set({"distributed.deploy.lost-worker-timeout": "1 hour"}),  # or a slow restart is given up
        LocalCluster(n_workers=2, threads_per_worker=1, local_directory=folder, **private) as cluster,
        Client(cluster) as client,
    ):
        yield client


@pytest.fixture(params=["threads", "cluster"])
def where(request):
    return {"threads": 3} if request.param == "threads" else {"client": request.getfixturevalue("client")}


def stir(world, seed):
    world.spawn(20, speed=9, seed=seed)
    world.advance_by(2)
    return world.hash


def test_an_ensemble_is_that_of_a_plain_loop(gas, where):
    before = gas.hash
    expected = [stir(gas.copy(), seed) for seed in range(100)]
    assert len(set(expected)) == 100
    assert carom.sweep(functools.partial(stir, gas), range(100), **where) == expected
    assert carom.sweep(functools.partial(stir, gas), iter(range(100)), batch=7, **where) == expected
    assert carom.sweep(lambda world: stir(world, 0), [gas] * 4, batch=2, **where) == expected[:1] * 4
    assert gas.hash == before


def test_cases_and_results_pass_untouched(gas, where):
    cases = [(len, "abc"), "key", {"a": [1]}, None]  # Dask gives the first two meanings of its own
    assert carom.sweep(lambda case: case, cases, **where) == cases
    assert carom.sweep(lambda world: world, [gas], **where)[0].hash == gas.hash
    assert carom.sweep(len, [], **where) == []


@pytest.mark.parametrize("batch", [1, 7])
def test_a_generator_may_edit_what_it_has_yielded_and_what_the_function_holds(where, batch):
    def cases(scene, world):
        for step in range(100):
            scene["gravity"][1] = -step
            world.advance_to(step)
            yield scene

    def look(world, scene):
        return world.time, carom.World.from_scene(scene).settings.gravity[1]

    world = carom.World()
    results = carom.sweep(functools.partial(look, world), cases({"gravity": [0, 0]}, world), batch=batch, **where)
    assert results == [(step, -step) for step in range(100)]


def test_a_case_that_the_function_holds_too_is_still_one_object(gas, where):
    assert carom.sweep(functools.partial(operator.is_, gas), [gas, gas.copy()], batch=2, **where) == [True, False]


def test_threads_hold_few_copies_at_a_time():
    copies = weakref.WeakSet()

    class Case:
        def __deepcopy__(self, memo):
            copies.add(copy := Case())
            return copy

    def count_copies(_):
        time.sleep(0.001)  # so that the cases could be drawn far ahead
        return len(copies)

    assert max(carom.sweep(count_copies, [Case()] * 100, threads=2, batch=50)) <= 8


ERRORS = [kind for kind in vars(carom).values() if isinstance(kind, type) and issubclass(kind, Exception)]


@pytest.mark.parametrize("kind", ERRORS)
def test_every_error_comes_back_as_itself(kind, where):
    def fail(message):
        raise kind(message)

    with pytest.raises(kind, match=r"^the cause$"):
        carom.sweep(fail, ["the cause"], **where)
    # Later releases of Dask rebuild an exception like this, and send a bare Exception if they cannot.
    assert type(kind.__new__(kind)) is kind


def test_a_constructor_of_worlds_may_be_the_function(where):
    assert carom.sweep(carom.World.load, ["stage"], **where)[0].hash == carom.World.load("stage").hash
    assert carom.sweep(carom.World.from_scene, [{"time": 3}], **where)[0].time == 3
    with pytest.raises(carom.SceneNotFoundError, match='did you mean "stage"'):
        carom.sweep(carom.World.load, ["stge"], **where)


def test_the_first_failure_is_raised_and_ends_an_endless_sweep(where):
    def radii():
        yield from (1, 2, -3)
        while True:
            yield -4

    with pytest.raises(carom.InvalidError, match="radius must be positive, not -3"):
        carom.sweep(lambda radius: carom.World().add_ball(radius=radius), radii(), **where)


def test_a_worker_with_other_physics_is_refused(client, monkeypatch):
    monkeypatch.setattr(carom._native.lib, "carom_physics_revision", lambda: 0)
    with pytest.raises(carom.CaromError, match=f"a worker has physics revision {carom.PHYSICS_REVISION}"):
        carom.sweep(abs, [1], client=client)


class Killer:
    """A worker's plugin. It kills the process as a second task starts, with the first one's result still in it."""

    started = 0

    def transition(self, key, start, finish, **_):
        self.started += finish == "executing"
        if self.started == 2:
            os.kill(os.getpid(), signal.SIGKILL)


@contextlib.contextmanager
def a_worker_dies_midway(client):
    address, pid = min(client.run(os.getpid).items())
    client.run(lambda dask_worker: dask_worker.plugins.update(killer=Killer()), workers=[address])
    yield
    client.wait_for_workers(2, timeout=60)
    assert pid not in client.run(os.getpid).values()


def test_shots_survive_a_killed_worker(client, pool):
    strikes = {"speed": np.linspace(4, 9, 20)[:, np.newaxis], "aim": np.linspace(1.5, 1.64, 200)}
    with a_worker_dies_midway(client):
        spread = carom.play_shots(pool, **strikes, client=client)
    for name, array in vars(carom.play_shots(pool, **strikes)).items():
        assert_array_equal(getattr(spread, name), array, name)


def test_an_ensemble_survives_a_killed_worker(client, gas):
    with a_worker_dies_midway(client):
        results = carom.sweep(functools.partial(stir, gas), range(40), client=client)
    assert results == carom.sweep(functools.partial(stir, gas), range(40))


def run_example(name, *words):
    command = [sys.executable, ROOT / "bindings/python/examples" / name, *map(str, words), "--out", "picture.png"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert len(Image.open("picture.png").getcolors(2**24)) > 50
    return output.splitlines()


def test_hard_disks_have_the_published_pressure(client):
    size = ("--disks", 400, "--hits", 200, "--seeds", 2)
    lines = run_example("equation_of_state.py", *size, "--scheduler", client.scheduler.address)
    fractions, measured, _, published = np.loadtxt(lines[1:]).T
    assert len(fractions) == 13
    assert_allclose(measured, published, rtol=0.01)


def test_a_batch_with_verdicts_is_the_same_wherever_it_is_played(where):
    match, aims = carom.Match.begin("three-cushion"), np.linspace(0, 6, 300)
    here, there = (carom.play_batch(match, 2, aims, times=[1], events=True, **how) for how in ({"threads": 1}, where))
    assert list(here.matches) == list(there.matches) and list(here.verdicts) == list(there.verdicts)
    assert np.array_equal(here.paths, there.paths) and np.array_equal(here.events, there.events)


def test_the_potting_map_favours_the_nearest_pocket():
    shares = [line.split("%") for line in run_example("potting_map.py", "--aims", 200, "--speeds", 20)]
    share, pocket = max((float(share), pocket.strip()) for share, pocket in shares)
    assert len(shares) == 6 and pocket == "top right pocket" and 2 < share < 20


def test_the_samples_of_the_manual(client, summary):
    manual = (ROOT / "docs/python.md").read_text()
    samples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    Path("manual.py").write_text("\n".join([f"scheduler_address = {client.scheduler.address!r}", *samples]))
    command = [sys.executable, "-W", "error::UserWarning:__main__", "manual.py"]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert output.split()[0] == summary("stage", "--time", 10)["hash"]
