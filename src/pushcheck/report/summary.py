"""The job summary, in Markdown. It lists every finding, since GitHub shows only ten annotations."""

import os
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from pushcheck.filter.selection import level_of
from pushcheck.model import Finding, Span
from pushcheck.report.places import Places, in_source_order, worst_first
from pushcheck.report.run import Run
from pushcheck.report.status import advice, tally
from pushcheck.report.terminal import printable
from pushcheck.report.words import joined

MOST_BYTES = 1_000_000  # GitHub drops a summary of over 1 MiB whole
_PLAIN_WORD = re.compile(r"\(?[^\W_]+([-'][^\W_]+)*\)?[.,:;]?")


def render(run: Run, title: str, scope: str, files_url: str) -> str:
    """`scope` says what counts as new; `files_url` is the web address of the checked commit."""
    page = joined(_lines(run, title, scope, _Links(run, files_url))).encode()
    if len(page) > MOST_BYTES:
        page = page[: page.rindex(b"\n", 0, MOST_BYTES)]
        page += b"\n\nThe list is cut here, at GitHub's size limit. The SARIF file is complete.\n"
    return page.decode()


class _Links:
    def __init__(self, run: Run, files_url: str) -> None:
        self._places = Places(run.root, run.read)
        self._files_url = files_url

    def to(self, span: Span) -> str:
        path, line, *_ = self._places.of(span)
        return f"[{_code(f'{path}:{line}')}]({self._files_url}/{quote(os.fsencode(path))}#L{line})"


def _lines(run: Run, title: str, scope: str, links: _Links) -> Iterator[str]:
    yield from (f"## {_prose(title)}", "", f"{tally(run)}. {_prose(scope)}", "")
    yield from _table(run.findings, links)
    if hints := list(advice(run)):
        yield from ("```text", *map(str.strip, hints), "```", "")
    if run.problems:
        yield from ("### Not checked", "", "| Place | Cause |", "|---|---|")
        for problem in in_source_order(run.problems):
            yield _row(links.to(problem.span), _prose(problem.message))
        yield ""
    if run.old:
        yield from ("### Old findings", "", "These were there before, and do not fail the job.", "")
        yield from _table(run.old, links)


def _table(findings: Sequence[Finding], links: _Links) -> Iterator[str]:
    if not findings:
        return
    yield from ("| Level | Rule | Place | Finding | Help |", "|---|---|---|---|---|")
    for finding in worst_first(findings):
        what = "<br>".join(_prose(text) for text in (finding.message, finding.label) if text)
        level, place = level_of(finding), links.to(finding.span)
        yield _row(level, _code(finding.rule), place, what, _prose(finding.help))
    yield ""


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _prose(text: str) -> str:
    """Set each word that is not plain as code: no escape stops a mention or a bare link."""
    return " ".join(word if _PLAIN_WORD.fullmatch(word) else _code(word) for word in text.split())


def _code(text: str) -> str:
    text = printable(text)
    if "`" not in text:
        return f"`{text}`"
    fence = "`" * (max(map(len, re.findall("`+", text))) + 1)
    return f"{fence} {text} {fence}"
