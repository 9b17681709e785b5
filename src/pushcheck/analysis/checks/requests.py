from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.faults import Fault, Scene
from pushcheck.analysis.interpreter.run import Context
from pushcheck.go.scope import Function


class Request(NamedTuple):
    """NRet differs from what the Go callback at the other end returns."""

    at: Scene
    rule: str
    asked: int
    callee: Function
    name: str  # by which it is looked up, if it is
    counts: tuple[int, ...]  # that it returns, the greatest last
    fullest: Scene  # where it returns the greatest


def faults(context: Context, result: Trial) -> Iterator[Fault]:
    return iter(())
