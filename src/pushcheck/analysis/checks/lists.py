from collections.abc import Iterator

from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.faults import Fault
from pushcheck.analysis.interpreter.run import Context


def faults(context: Context, result: Trial) -> Iterator[Fault]:
    return iter(())
