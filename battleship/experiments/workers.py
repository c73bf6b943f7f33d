"""Sharing a run's games among processes."""

import os
import pickle
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import active_children, parent_process
from threading import Thread

from ..core.errors import BattleshipError
from .results import Shots

Job = Callable[[range], Shots]

_job: bytes | Job


class Unshareable(Exception):
    """The workers cannot import the job's functions: they were defined in a notebook, say."""


def shared(
    job: Job, games: range, workers: int, pace: Callable[[int, float], int]
) -> Iterator[Shots]:
    """The job's results for one stretch of games after another, in order.

    `pace` gives the size of the next stretch from that of the last, and the seconds that it took.
    """
    try:
        pickled = pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise BattleshipError("several workers need strategies defined at top level") from None
    others = set(active_children())
    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(pickled,))
    waiting: deque[Future[tuple[Shots, float]]] = deque()
    size = 1
    try:
        while games or waiting:
            while games and len(waiting) < 2 * workers:
                waiting.append(pool.submit(_work, games[:size]))
                games = games[size:]
            shots, seconds = waiting[0].result()
            waiting.popleft()
            size = pace(len(shots[0]), seconds)
            yield shots
    finally:
        if waiting:  # a worker may be in a strategy that never returns
            for worker in set(active_children()) - others:
                worker.kill()
        pool.shutdown(cancel_futures=True)


def _start_worker(pickled: bytes) -> None:
    def leave_with_parent() -> None:  # or a killed run would leave its workers waiting for ever
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _job
    _job = pickled
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to deal with
    Thread(target=leave_with_parent, daemon=True).start()


def _work(games: range) -> tuple[Shots, float]:
    global _job
    if isinstance(_job, bytes):  # here, since a failure while starting would only break the pool
        try:
            _job = pickle.loads(_job)
        except (AttributeError, ImportError):
            raise Unshareable from None
    assert callable(_job)
    start = time.perf_counter()
    return _job(games), time.perf_counter() - start
