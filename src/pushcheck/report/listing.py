"""--callbacks and --callers: every such function with its verdict."""

from collections.abc import Sequence

from pushcheck.model import Callback, Caller
from pushcheck.report.json import dump
from pushcheck.report.places import Places, in_source_order
from pushcheck.report.run import Run
from pushcheck.report.terminal import paint, printable, width
from pushcheck.report.words import counts, joined, lua_name

VERDICT_STYLES = {
    "balanced": "good",
    "hands-over": "good",
    "discarded": "good",
    "assumed": "note",
    "miscounted": "error",
    "faulty": "error",
    "undecided": "warning",
    "not-a-callback": "aside",
}
WIDEST_COLUMN = 48  # a wider cell pushes aside the rest of its own row, not of every row


def callbacks_as_json(run: Run) -> str:
    places = Places(run.root, run.read)
    entries = [
        {
            **_entry(callback, places),
            "lua_name": callback.lua_name,
            "module": callback.module,
            "signature": callback.signature,
            "returns": callback.returns,
        }
        for callback in in_source_order(run.callbacks)
    ]
    return dump({"callbacks": entries})


def callers_as_json(run: Run) -> str:
    places = Places(run.root, run.read)
    return dump({"callers": [_entry(caller, places) for caller in in_source_order(run.callers)]})


def callbacks_as_text(run: Run) -> str:
    places = Places(run.cwd, run.read)
    rows = [
        _cells(c, places, c.signature or lua_name(c), c.name, counts(c))
        for c in in_source_order(run.callbacks)
    ]
    return _table(("in Lua", "Go name", "returns"), rows, run.color)


def callers_as_text(run: Run) -> str:
    places = Places(run.cwd, run.read)
    rows = [_cells(caller, places, caller.name) for caller in in_source_order(run.callers)]
    return _table(("Go name",), rows, run.color)


def _entry(function: Callback | Caller, places: Places) -> dict[str, object]:
    return {
        "path": places.name(function.span.path),
        "line": places.of(function.span).line,
        "name": function.name,
        "verdict": function.verdict,
        "reason": function.reason,
    }


def _cells(function: Callback | Caller, places: Places, *middle: str) -> list[str]:
    place = str(places.of(function.span)).rpartition(":")[0]  # as --show takes it
    described = (*(cell or "-" for cell in middle), function.reason or "")
    return [place, function.verdict, *map(printable, described)]


def _table(middle: Sequence[str], rows: list[list[str]], color: bool) -> str:
    if not rows:
        return ""
    headings = ["place", "verdict", *middle, "reason"]
    columns = zip(headings, *rows, strict=True)
    widths = [min(WIDEST_COLUMN, max(map(width, column))) for column in columns]
    lines = [paint("  ".join(_padded(headings, widths)).rstrip(), "strong", color)]
    for row in rows:
        cells = _padded(row, widths)
        cells[1] = paint(cells[1], VERDICT_STYLES[row[1]], color)
        lines.append("  ".join(cells).rstrip())
    return joined(lines)


def _padded(row: list[str], widths: list[int]) -> list[str]:
    return [cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
