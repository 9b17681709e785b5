"""--explain: a rule's page, for a terminal."""

from functools import partial

from pushcheck.report.terminal import paint
from pushcheck.rules import docs
from pushcheck.rules.catalog import RULES


def render(name: str, color: bool) -> str:
    rule = RULES[name]
    title = paint(f"{rule.level}[{name}]", rule.level, color)
    if not rule.default:
        title += " (off unless selected)"
    return f"{title}\n\n{docs.page(name).plain(partial(paint, style='strong', color=color))}"
