"""Shares a list of tasks among processes, of which this is one."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from mmap import mmap
from typing import Any
lazy from multiprocessing import get_context

from pushcheck.session import background


def run[Task, Result](
    work: Callable[[Task], Result],
    tasks: Sequence[Task],
    stretches: Sequence[range],
    on_progress: Callable[[float], None],
) -> list[Result]:
    """A process for each stretch of the tasks. One that is done helps others, from their far ends.

    `on_progress` is told which part of the tasks has been taken up.
    """
    if background.CAN_FORK:
        start, taken = background.forked, mmap(-1, len(tasks))
    else:
        start, taken = background.spawned, get_context("spawn").RawArray("B", len(tasks))
    results: dict[int, Result] = {}
    works = [partial(_pickled, work, tasks, stretches, own, taken) for own in stretches[1:]]
    with _all_of([start(each) for each in works]) as others:
        for number in _take(stretches, stretches[0], taken):
            results[number] = work(tasks[number])
            on_progress(sum(taken[:]) / len(tasks))
        for wait in others:
            results |= {number: pickle.loads(result) for number, result in wait()}
    return [results[number] for number in range(len(tasks))]


def apart[Result](work: Callable[[], Result]) -> Result:
    """Does the work in a fork, whose end gives its memory back far sooner than the collector."""
    with background.forked(lambda: pickle.dumps(work())) as wait:
        result: Result = pickle.loads(wait())
        return result


@contextmanager
def _all_of[T](contexts: Sequence[AbstractContextManager[T]]) -> Iterator[list[T]]:
    """As with an ExitStack, which takes longer to load than a process takes to start."""
    if not contexts:
        yield []
        return
    with contexts[0] as first, _all_of(contexts[1:]) as others:
        yield [first, *others]


def _pickled[Task](
    work: Callable[[Task], object],
    tasks: Sequence[Task],
    stretches: Sequence[range],
    own: range,
    taken: Any,
) -> list[tuple[int, bytes]]:
    return [(number, pickle.dumps(work(tasks[number]))) for number in _take(stretches, own, taken)]


def _take(stretches: Sequence[range], own: range, taken: Any) -> Iterator[int]:
    """`taken` is shared memory with no lock: a task that two take at once is only done twice."""
    order: Sequence[int] = own
    while True:
        for number in order:
            if taken[number]:
                break  # here another process is at work
            taken[number] = 1
            yield number
        left = ([number for number in each if not taken[number]] for each in stretches)
        if not (order := max(left, key=len)[::-1]):
            return
