"""--callbacks: every callback with its verdict."""

from pushcheck.report.json import dump
from pushcheck.report.places import Places, in_source_order
from pushcheck.report.run import Run
from pushcheck.report.terminal import paint, printable, width
from pushcheck.report.words import counts, joined

VERDICT_STYLES = {
    "balanced": "good",
    "assumed": "note",
    "miscounted": "error",
    "undecided": "warning",
    "not-a-callback": "aside",
}
HEADINGS = ("place", "verdict", "Lua name", "Go name", "returns", "reason")
WIDEST_COLUMN = 48  # a wider cell pushes aside the rest of its own row, not of every row


def as_json(run: Run) -> str:
    places = Places(run.root, run.read)
    entries = [
        {
            "path": places.name(callback.span.path),
            "line": places.of(callback.span).line,
            "name": callback.name,
            "lua_name": callback.lua_name,
            "verdict": callback.verdict,
            "returns": callback.returns,
            "reason": callback.reason,
        }
        for callback in in_source_order(run.callbacks)
    ]
    return dump({"callbacks": entries})


def as_text(run: Run) -> str:
    if not run.callbacks:
        return ""
    places = Places(run.cwd, run.read)
    rows: list[tuple[str, ...]] = [HEADINGS]
    for callback in in_source_order(run.callbacks):
        place = str(places.of(callback.span)).rpartition(":")[0]  # as --show takes it
        names = (callback.lua_name or "-", callback.name)
        cells = (callback.verdict, *names, counts(callback) or "-", callback.reason or "")
        rows.append((place, *map(printable, cells)))
    widths = [min(WIDEST_COLUMN, max(map(width, column))) for column in zip(*rows, strict=True)]
    return joined(_row(row, widths, run.color) for row in rows)


def _row(row: tuple[str, ...], widths: list[int], color: bool) -> str:
    cells = [cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
    if row is HEADINGS:
        return paint("  ".join(cells).rstrip(), "strong", color)
    cells[1] = paint(cells[1], VERDICT_STYLES[row[1]], color)
    return "  ".join(cells).rstrip()
