"""Turns a run into text. Each function returns whole lines, or nothing, and prints nothing.

A format's module is imported when it is asked for: start-up is most of the hook's time.
"""

from collections.abc import Sequence
from importlib import import_module

from pushcheck.model import Callback
from pushcheck.report.run import Run

FORMATS = ("text", "concise", "github", "sarif", "json")


def render(format: str, run: Run) -> str:
    """The findings, for standard output or a file."""
    rendered: str = import_module(f"{__name__}.{format}").render(run)
    return rendered


def problems(run: Run) -> str:
    """What kept code from being checked, for standard error."""
    from pushcheck.report import status

    return status.problems(run)


def closing(run: Run) -> str:
    """The closing line and, if the run fails, the advice after it, for standard error."""
    from pushcheck.report import status

    return status.closing(run)


def callbacks(format: str, run: Run) -> str:
    """--callbacks: JSON if that is the format, and otherwise a line for each."""
    from pushcheck.report import listing

    return listing.as_json(run) if format == "json" else listing.as_text(run)


def show(chosen: Sequence[Callback], run: Run) -> str:
    """--show: every route of the callbacks that the name matched."""
    from pushcheck.report import routes

    return routes.render(chosen, run)


def explain(rule: str, color: bool = False) -> str:
    """--explain: the documentation of a rule in the catalog."""
    from pushcheck.report import manual

    return manual.render(rule, color)
