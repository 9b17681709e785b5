from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.stack import Act, LuaCall
from pushcheck.analysis.faults import Fault, Scene
from pushcheck.analysis.interpreter.run import Context


class SameResult(NamedTuple):
    """One result is read into two variables, and another is never read."""

    at: Scene
    call: LuaCall
    position: int
    first: Act
    variables: tuple[str, str]
    rule: str = "result-order"


def faults(context: Context, result: Trial) -> Iterator[Fault]:
    return iter(())
