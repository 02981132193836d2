"""One function over many cases, on this machine's threads or on a Dask cluster, with the same results."""

import collections
import contextlib
import contextvars
import copy
import itertools
import os
import pickle
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, TypeVar

from carom._convert import as_integer
from carom._native import lib
from carom.errors import CaromError, InvalidError

if TYPE_CHECKING:
    from distributed import Client

Case = TypeVar("Case")
Result = TypeVar("Result")

MAX_THREADS = 1024

# Enough tasks in flight to keep every worker busy behind a slow one, and few enough to bound the memory.
_TASKS_AHEAD_PER_THREAD = 16
_LEAST_TASKS_AHEAD = 64

_abandoned: contextvars.ContextVar[threading.Event | None] = contextvars.ContextVar("abandoned", default=None)


def stop_if_abandoned() -> None:
    """Ctrl-C reaches only the main thread. This is how a long advance on a thread of a sweep hears of it."""
    signal = _abandoned.get()
    if signal is not None and signal.is_set():
        raise CancelledError


def thread_count(client: "Client | None", threads: int | None) -> int:
    if client is not None:
        if threads is not None:
            raise InvalidError("give client or threads, not both: a cluster has its own threads")
        return max(1, int(sum(client.nthreads().values())))
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if not 1 <= as_integer("threads", threads) <= MAX_THREADS:
        raise InvalidError(f"threads must be from 1 to {MAX_THREADS}, not {threads}")
    return threads


def _run_cases(function: Callable[[Case], Result], cases: list[Case]) -> list[Result]:
    results = []
    for case in cases:
        stop_if_abandoned()
        own_function, own_case = copy.deepcopy((function, case))
        results.append(own_function(own_case))
    return results


def _run_on_worker(revision: int, task: bytes) -> list[Any]:
    if (ours := lib.carom_physics_revision()) != revision:
        raise CaromError(f"a worker has physics revision {ours} and the client {revision}: install one carom on all")
    return _run_cases(*pickle.loads(task))


@contextlib.contextmanager
def _submitter(client: "Client | None", threads: int) -> Generator[Callable[..., Any], None, None]:
    """Gives a function that starts `_run_cases` and returns a future."""
    if client is not None:
        import cloudpickle

        # As bytes, or Dask would take a tuple among the cases for a task of its own and a string for a key. Each task
        # carries all that it needs: data scattered beforehand would die with its worker.
        submit, revision = client.submit, lib.carom_physics_revision()
        yield lambda *task: submit(_run_on_worker, revision, cloudpickle.dumps(task), pure=False)
        return
    signal = threading.Event()
    pool = ThreadPoolExecutor(threads, "carom", initializer=_abandoned.set, initargs=(signal,))
    try:
        yield lambda *task: pool.submit(_run_cases, *task)
    finally:
        signal.set()
        pool.shutdown(cancel_futures=True)


def results_in_order(
    function: Callable[[Case], Result], cases: Iterable[Case], client: "Client | None", threads: int, batch: int = 1
) -> Generator[Result, None, None]:
    """Closing the generator cancels what is left."""
    remaining = iter(cases)
    batches = iter(lambda: list(itertools.islice(remaining, batch)), [])
    ahead = max(_LEAST_TASKS_AHEAD, _TASKS_AHEAD_PER_THREAD * threads)
    futures: collections.deque[Any] = collections.deque()
    with _submitter(client, threads) as submit:
        try:
            while True:
                futures.extend(submit(function, some) for some in itertools.islice(batches, ahead - len(futures)))
                if not futures:
                    return
                yield from futures[0].result()
                futures.popleft()
        finally:
            if client is not None and futures:
                client.cancel(list(futures))


def sweep(
    function: Callable[[Case], Result],
    cases: Iterable[Case],
    *,
    client: "Client | None" = None,
    threads: int | None = None,
    batch: int = 1,
) -> list[Result]:
    """Returns `[function(case) for case in cases]`, worked out in parallel.

    With a `dask.distributed` client the work runs on its cluster, and goes on if a worker dies. Otherwise it runs on
    `threads` threads, by default one for each core. `batch` is the number of cases to a task: raise it if a case takes
    under some hundredths of a second.

    Each call gets its own copy of its case, and of the arguments of a `functools.partial`, so it may change a world
    among them. A world in a global or a closure is shared between threads: call `copy()` on it first. The exception
    of the first case that fails is raised, and the rest are cancelled.
    """
    if as_integer("batch", batch) < 1:
        raise InvalidError(f"batch must be at least 1, not {batch}")
    with contextlib.closing(results_in_order(function, cases, client, thread_count(client, threads), batch)) as results:
        return list(results)
