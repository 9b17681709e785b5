"""What an editor shows over the `func` line of a callback or a caller."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from pushcheck.model import Callback, Caller
from pushcheck.report.terminal import printable
from pushcheck.report.words import counts, lua_name
from pushcheck.server.locator import Locator


def at(
    position: types.Position, functions: Sequence[Callback | Caller], locator: Locator
) -> types.Hover | None:
    """Nothing in a body, where it would crowd each hover of gopls."""
    headings = {f.span: locator.first_line(f.span) for f in functions}
    around = [span for span, line in headings.items() if line.start <= position < line.end]
    if not around:
        return None
    innermost = max(around)
    lines = [line for f in functions if f.span == innermost for line in _described(f)]
    text = "\n".join(map(printable, lines))  # as plain text, since it quotes the source
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), headings[innermost])


def _described(function: Callback | Caller) -> Iterator[str]:
    role = "caller of Lua"
    if isinstance(function, Callback):
        if name := function.signature or lua_name(function):
            yield f"In Lua: {name}"
        role = f"callback that returns {counts(function)}" if function.returns else "callback"
    reason = f" ({function.reason})" if function.reason else ""
    yield f"pushcheck, as a {role}: {function.verdict}{reason}"
