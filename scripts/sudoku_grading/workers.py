"""Works through a class on several cores, and gives the results in order.

Workers are processes, since each must tell its program's children from the others'.
"""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from typing import Any, TypeVar

from sudoku_grading.command import Interrupted, interrupt, on_signals
from sudoku_grading.progress import Progress

Result = TypeVar("Result")

# How far the workers may get ahead of a slow submission. Their results wait in memory.
MOST_WAITING = 256
SECONDS_BETWEEN_UPDATES = 0.25

# Each worker inherits this, so it is never pickled.
worker_job: Callable[[int], Any]


def start_worker(job: Callable[[int], Any]) -> None:
    global worker_job
    worker_job = job
    on_signals(signal.SIG_DFL)


def work(number: int) -> object:
    """An idle worker has nothing to clear up, so a signal ends it at once."""
    try:
        on_signals(interrupt)
        return worker_job(number)
    except Interrupted as interruption:
        # The pool would catch the exception, and go on to the next submission.
        os._exit(interruption.status)
    finally:
        on_signals(signal.SIG_DFL)


def in_worker(job: Callable[[], Result]) -> Result:
    """This process may have children that are not ours to end, such as a shell's `>(tee FILE)`."""
    (result,) = in_order(lambda _: job(), 1, 1)
    return result


def in_order(
    job: Callable[[int], Result], count: int, jobs: int, unit: str = ""
) -> Generator[Result, None, None]:
    """The results of `job` for each number below `count`. With a `unit`, progress is shown."""
    context, progress = multiprocessing.get_context("fork"), Progress(count, unit)
    waiting: deque[Future[Any]] = deque()
    with ProcessPoolExecutor(min(jobs, count), context, start_worker, (job,)) as pool:
        try:
            for given in range(count):
                while given + len(waiting) < min(count, given + MOST_WAITING):
                    waiting.append(pool.submit(work, given + len(waiting)))
                while not wait([waiting[0]], SECONDS_BETWEEN_UPDATES if unit else None).done:
                    progress.show(given + sum(future.done() for future in waiting))
                progress.erase()
                yield waiting.popleft().result()
        except BaseException as error:
            progress.erase()
            for worker in multiprocessing.active_children():
                worker.terminate()
            if isinstance(error, BrokenExecutor):
                raise OSError("a grading process was ended from outside") from None
            raise
