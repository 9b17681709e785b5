"""Turns a run into text. Each function returns whole lines, or nothing, and prints nothing.

A format's module is imported when it is asked for: start-up is most of the hook's time.
"""

from collections.abc import Sequence
from importlib import import_module

from pushcheck.model import Callback, Caller
from pushcheck.report.run import Run
lazy from pushcheck.report import listing, manual, routes, status

FORMATS = ("text", "concise", "github", "gitlab", "sarif", "json")


def render(format: str, run: Run) -> str:
    """The findings, for standard output or a file."""
    rendered: str = import_module(f"{__name__}.{format}").render(run)
    return rendered


def problems(run: Run, format: str = "text") -> str:
    """What kept code from being checked, for standard error."""
    return status.problems(run, on_one_line=format == "concise")


def closing(run: Run) -> str:
    """The closing line and, if the run fails, the advice after it, for standard error."""
    return status.closing(run)


def callbacks(format: str, run: Run) -> str:
    """--callbacks: JSON if that is the format, and otherwise a line for each."""
    return listing.callbacks_as_json(run) if format == "json" else listing.callbacks_as_text(run)


def callers(format: str, run: Run) -> str:
    """--callers: JSON if that is the format, and otherwise a line for each."""
    return listing.callers_as_json(run) if format == "json" else listing.callers_as_text(run)


def show(chosen: Sequence[Callback | Caller], run: Run) -> str:
    """--show: every path of the functions that the name matched."""
    return routes.render(chosen, run)


def explain(rule: str, color: bool = False) -> str:
    """--explain: the documentation of a rule in the catalog."""
    return manual.render(rule, color)
