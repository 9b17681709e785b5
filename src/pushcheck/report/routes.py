"""--show: every distinct path through a callback or a caller."""

from collections.abc import Iterator, Sequence

from pushcheck.model import Callback, Caller, Move, Route, Step
from pushcheck.report.frame import Frame
from pushcheck.report.listing import VERDICT_STYLES
from pushcheck.report.places import Places, in_source_order
from pushcheck.report.run import Run
from pushcheck.report.terminal import paint, printable
from pushcheck.report.words import counts, joined, lua_name


def render(chosen: Sequence[Callback | Caller], run: Run) -> str:
    places = Places(run.cwd, run.read)
    return "".join(
        joined(_function(function, places, run.color)) for function in in_source_order(chosen)
    )


def _function(function: Callback | Caller, places: Places, color: bool) -> Iterator[str]:
    if isinstance(function, Callback):
        title = _title(function)
        remarks = {"signature": function.signature, "reason": function.reason}
        paths = [_route(route, places, color) for route in function.routes]
    else:
        title = f"{function.name} calls Lua"
        remarks = {"reason": function.reason}
        paths = [_moves(moves, places, color) for moves in function.paths]
    verdict = paint(function.verdict, VERDICT_STYLES[function.verdict], color)
    yield verdict + paint(f": {printable(title)}", "strong", color)
    yield f"{paint('  -->', 'aside', color)} {places.of(function.span)}"
    for kind, remark in remarks.items():
        if remark:
            yield f"{paint('   =', 'aside', color)} {kind}: {printable(remark)}"
    yield ""
    for number, rows in enumerate(paths, 1):
        yield paint(f"path {number} of {len(paths)}", "strong", color)
        yield from rows
        yield ""


def _title(callback: Callback) -> str:
    title = callback.name
    if callback.lua_name:
        title += f' (in Lua, "{lua_name(callback)}")'
    if callback.returns:
        title += f" returns {counts(callback)}"
    return title


def _route(route: Route, places: Places, color: bool) -> Iterator[str]:
    frame = Frame(route.steps, Step(route.span, f"returns {route.returned}"), "note", places, color)
    yield from frame.rows()
    for value in route.pushed or ["nothing"]:
        shown = printable(_on_one_line(value))
        if value.rpartition(".")[2] == "LNil":
            shown = paint(f"{shown}  <-- explicit nil", "warning", color)
        yield frame.footnote("pushed", shown)


def _moves(moves: Sequence[Move], places: Places, color: bool) -> Iterator[str]:
    if not moves:
        yield "  nothing on this path uses the stack"
        return
    # A frame goes by line, and a helper or a deferred call runs out of that order.
    *steps, last = (
        Step(span, f"{number}. {label}; stack: [{', '.join(map(_on_one_line, stack))}]")
        for number, ((span, label), stack) in enumerate(moves, 1)
    )
    yield from Frame(steps, last, "note", places, color).rows()


def _on_one_line(value: str) -> str:
    return " ".join(value.split())
