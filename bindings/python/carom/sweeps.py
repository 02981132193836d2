"""One function over many cases, on this machine's threads or on a Dask cluster, with the same results."""

import collections
import contextlib
import contextvars
import copy
import io
import itertools
import os
import pickle
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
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
_COPIES_PER_THREAD = 2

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


def _run_on_worker(revision: int, task: bytes) -> list[Any]:
    if (ours := lib.carom_physics_revision()) != revision:
        raise CaromError(f"a worker has physics revision {ours} and the client {revision}: install one carom on all")
    unpicklers = (pickle.Unpickler(io.BytesIO(function + case)) for function, case in pickle.loads(task))
    return [unpickler.load()(unpickler.load()) for unpickler in unpicklers]


def _pickled_calls(function: object, cases: Iterable[object]) -> Iterator[tuple[bytes, bytes]]:
    """The function and each case, as they are when that case is drawn. The second pickle may refer to the first.

    While the function stays the same its pickle is one object, which a task of many cases carries only once.
    """
    import cloudpickle

    latest = b""
    for case in cases:
        stream = io.BytesIO()
        pickler = cloudpickle.Pickler(stream)
        pickler.dump(function)
        if stream.getvalue() != latest:
            latest = stream.getvalue()
        pickler.dump(case)
        yield latest, stream.getvalue()[len(latest) :]


def _results_of_cluster(
    function: Callable[[Case], Result], cases: Iterable[Case], client: "Client", ahead: int, batch: int
) -> Generator[Result, None, None]:
    # As bytes, or Dask would take a tuple among the cases for a task of its own and a string for a key. Each task
    # carries all that it needs: data scattered beforehand would die with its worker.
    calls = _pickled_calls(function, cases)
    tasks = map(pickle.dumps, iter(lambda: list(itertools.islice(calls, batch)), []))
    revision = lib.carom_physics_revision()
    futures: collections.deque[Any] = collections.deque()
    try:
        while True:
            for task in itertools.islice(tasks, ahead - len(futures)):
                futures.append(client.submit(_run_on_worker, revision, task, pure=False))
            if not futures:
                return
            yield from futures[0].result()
            futures.popleft()
    finally:
        if futures:
            client.cancel(list(futures))


def _results_of_threads(
    function: Callable[[Case], Result], cases: Iterable[Case], threads: int, ahead: int
) -> Generator[Result, None, None]:
    signal = threading.Event()
    pool = ThreadPoolExecutor(threads, "carom", initializer=_abandoned.set, initargs=(signal,))
    # A copy may hold a large world, so only a few exist at a time.
    spare_copies = threading.Semaphore(_COPIES_PER_THREAD * threads)
    futures: collections.deque[Future[Result]] = collections.deque()
    try:
        for case in cases:
            spare_copies.acquire()
            futures.append(pool.submit(*copy.deepcopy((function, case))))
            futures[-1].add_done_callback(lambda _: spare_copies.release())
            while futures and (len(futures) >= ahead or futures[0].done()):
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()
    finally:
        signal.set()
        pool.shutdown(cancel_futures=True)


def results_in_order(
    function: Callable[[Case], Result], cases: Iterable[Case], client: "Client | None", threads: int, batch: int = 1
) -> Generator[Result, None, None]:
    """Each call is copied before the next case is drawn, since drawing may change what the earlier ones hold.

    Closing the generator cancels what is left.
    """
    ahead = max(_LEAST_TASKS_AHEAD, _TASKS_AHEAD_PER_THREAD * threads)
    if client is None:
        return _results_of_threads(function, cases, threads, ahead)
    return _results_of_cluster(function, cases, client, ahead, batch)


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
    `threads` threads, by default one for each core. `batch` is the number of cases to a task of a cluster: raise it if
    a case takes under some hundredths of a second.

    Each call gets its own copy of its case, and of the arguments of a `functools.partial`, as they are when the case is
    drawn. So it may change a world among them, and a generator may yield one object that it edits. A world in a global
    or a closure is shared between threads: call `copy()` on it first. The exception of the first case that fails is
    raised, and the rest are cancelled.
    """
    if as_integer("batch", batch) < 1:
        raise InvalidError(f"batch must be at least 1, not {batch}")
    with contextlib.closing(results_in_order(function, cases, client, thread_count(client, threads), batch)) as results:
        return list(results)
