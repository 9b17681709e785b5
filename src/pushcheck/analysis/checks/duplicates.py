from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.stack import Act
from pushcheck.analysis.faults import Fault, Scene
from pushcheck.analysis.interpreter.run import Context


class Duplicate(NamedTuple):
    at: Scene
    first: Act
    name: str
    rule: str = "duplicate-name"


def faults(context: Context, result: Trial) -> Iterator[Fault]:
    return iter(())
