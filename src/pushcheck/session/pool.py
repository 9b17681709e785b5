"""Shares a list of tasks among processes."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection, wait
from typing import TypeVar

from pushcheck.errors import UserError

Task = TypeVar("Task")
Result = TypeVar("Result")


def run(work: Callable[[Task], Result], stretches: Sequence[Sequence[Task]]) -> Iterator[Result]:
    """A process for each stretch. One that is done takes over the far half of the longest.

    Results come in no particular order. A forked process starts with all that this one knows.
    """
    os.environ["PYTHONSAFEPATH"] = "1"  # or a spawned worker imports from the working directory
    context = get_context("fork") if hasattr(os, "fork") else get_context("spawn")
    queues: dict[Connection, deque[Task]] = {}
    processes = []
    try:
        for stretch in stretches:
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(work, theirs))
            process.start()
            processes.append(process)
            theirs.close()
            queues[ours] = deque(stretch)
        busy = [worker for worker in queues if _assign(worker, queues)]
        while busy:
            ready = wait(busy)
            worker = next(each for each in busy if each in ready)
            result = worker.recv()
            if isinstance(result, UserError):
                raise result
            if not _assign(worker, queues):
                busy.remove(worker)
            yield result
    except (EOFError, OSError):
        raise UserError("a worker process died or could not start; try --jobs 1") from None
    finally:
        for process in processes:
            process.kill()  # it has nothing to save, and Ctrl-C must not wait for the work in hand
        for process in processes:
            process.join()


def _assign(worker: Connection, queues: dict[Connection, deque[Task]]) -> bool:
    """Whether a task was left for it."""
    if not (queue := queues[worker]):
        longest = max(queues.values(), key=len)
        queue.extendleft([longest.pop() for _ in range((len(longest) + 1) // 2)])
    if not queue:
        return False
    worker.send(queue.popleft())
    return True


def _serve(work: Callable[[Task], object], parent: Connection) -> None:
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles it
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        while True:
            try:
                parent.send(work(parent.recv()))
            except UserError as error:
                parent.send(error)
    except (EOFError, OSError):  # the parent is gone
        return


def _exit_with_parent() -> None:
    """However the parent ends. A worker that lived on would hold the caller's pipes open."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
