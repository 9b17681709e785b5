"""Calls a function in another process, while this one goes on.

Importing `multiprocessing` takes about as long as the hook's analysis, so it is left to Windows,
which cannot fork.
"""

import gc
import marshal
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn
lazy from multiprocessing import get_context, parent_process
lazy from threading import Thread

from pushcheck.errors import UserError, describe_crash

CAN_FORK = hasattr(os, "fork")
_DIED = "a worker process died or could not start; try --jobs 1"


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def forked[Data](work: Callable[[], Data]) -> Iterator[Callable[[], Data]]:
    """Gives a function that waits for the result. The process starts with all that this one knows.

    It ends with the block, or with this process, however that ends. The result must be made of
    strings, bytes, numbers and built-in collections.
    """
    try:
        (answers, answer), (lifeline, held) = os.pipe(), os.pipe()
        child = os.fork()
    except OSError:
        raise UserError(_DIED) from None
    if not child:
        os.close(held)
        _live(work, answer, lifeline)
    os.close(answer)
    os.close(lifeline)
    try:
        with open(answers, "rb") as stream:
            yield lambda: _result(stream.read())
    finally:
        os.close(held)
    os.waitpid(child, 0)


@contextmanager
def spawned[Data](work: Callable[[], Data]) -> Iterator[Callable[[], Data]]:
    """The same in a new interpreter, which gets a pickle of `work`."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or it imports from the working directory
    context = get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_live_spawned, args=(work, theirs))

    def result() -> Any:
        try:
            return _result(ours.recv_bytes())
        except EOFError, OSError:
            raise UserError(_DIED) from None

    try:
        with theirs:
            process.start()
    except OSError:
        raise UserError(_DIED) from None
    try:
        yield result
    finally:
        process.kill()
        process.join()


def _live(work: Callable[[], object], answer: int, lifeline: int) -> NoReturn:
    try:
        _exit_after(lambda: os.read(lifeline, 1))
        with open(answer, "wb") as stream:
            stream.write(_outcome(work))
    finally:
        os._exit(0)  # the rest of the program is the parent's


def _live_spawned(work: Callable[[], object], answer: Any) -> None:
    try:
        gc.disable()
        if parent := parent_process():
            _exit_after(parent.join)
        answer.send_bytes(_outcome(work))
    finally:
        os._exit(0)


def _exit_after(wait_for_parent: Callable[[], object]) -> None:
    """A process that lived on would hold the caller's pipes open."""

    def watch() -> None:
        wait_for_parent()
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def _outcome(work: Callable[[], Any]) -> bytes:
    try:
        return marshal.dumps((None, work()))
    except Exception as error:
        cause = str(error) if isinstance(error, UserError) else describe_crash(error)
        return marshal.dumps((cause, None))


def _result(outcome: bytes) -> Any:
    try:
        cause, result = marshal.loads(outcome)
    except EOFError:
        cause = _DIED
    if cause:
        raise UserError(cause)
    return result
