"""--show: every distinct path through a callback."""

from collections.abc import Iterator, Sequence

from pushcheck.model import Callback, Route, Step
from pushcheck.report.frame import Frame
from pushcheck.report.listing import VERDICT_STYLES
from pushcheck.report.places import Places, in_source_order
from pushcheck.report.run import Run
from pushcheck.report.terminal import paint, printable
from pushcheck.report.words import counts, joined


def render(chosen: Sequence[Callback], run: Run) -> str:
    places = Places(run.cwd, run.read)
    return "".join(
        joined(_callback(callback, places, run.color)) for callback in in_source_order(chosen)
    )


def _callback(callback: Callback, places: Places, color: bool) -> Iterator[str]:
    title = callback.name
    if callback.lua_name:
        title += f' (in Lua, "{callback.lua_name}")'
    if callback.returns:
        title += f" returns {counts(callback)}"
    verdict = paint(callback.verdict, VERDICT_STYLES[callback.verdict], color)
    yield verdict + paint(f": {printable(title)}", "strong", color)
    yield f"{paint('  -->', 'aside', color)} {places.of(callback.span)}"
    if callback.reason:
        yield f"{paint('   =', 'aside', color)} reason: {printable(callback.reason)}"
    yield ""
    for number, route in enumerate(callback.routes, 1):
        yield paint(f"path {number} of {len(callback.routes)}", "strong", color)
        yield from _route(route, places, color)
        yield ""


def _route(route: Route, places: Places, color: bool) -> Iterator[str]:
    frame = Frame(route.steps, Step(route.span, f"returns {route.returned}"), "note", places, color)
    yield from frame.rows()
    for value in route.pushed or ["nothing"]:
        shown = printable(" ".join(value.split()))
        if value.rpartition(".")[2] == "LNil":
            shown = paint(f"{shown}  <-- explicit nil", "warning", color)
        yield frame.footnote("pushed", shown)
