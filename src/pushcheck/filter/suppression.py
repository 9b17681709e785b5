"""`//pushcheck:ignore RULE reason` and `//nolint:pushcheck`."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from pushcheck.errors import nearest
from pushcheck.files import outline
from pushcheck.model import Edit, FileReport, Finding, Identity, Remedy, Span
from pushcheck.rules.catalog import RULES

UNUSED = "unused-suppression"

_NOLINT = re.compile(rb"/[/*] ?nolint: ?(?:[\w-]+, ?)*(pushcheck)(?![\w-])")
_DIRECTIVE = re.compile(rb"/[/*][ \t]*pushcheck:(?: (?=ignore\b))?([\w-]+)")
# After a comma and a space, a word that looks like no rule starts the reason.
_RULE_LIST = re.compile(rb"[ \t=:]+([^\s,:*/]+(?:,(?:[ \t]+(?=\w+-\w|undecided))?[^\s,:*/]+)*)")


class _Suppression(NamedTuple):
    """One rule that a comment names."""

    rule: str | None  # None stands for all of them
    name: Span  # of the rule
    scope: range  # of bytes

    def silences(self, finding: Finding) -> bool:
        # A comment for all rules must not silence the report that it is stale.
        named = finding.rule == self.rule if self.rule else finding.rule != UNUSED
        return (
            named and finding.span.start < self.scope.stop and self.scope.start < finding.span.end
        )


def apply(report: FileReport, source: bytes, rules: Collection[str]) -> tuple[list[Finding], int]:
    """The findings of `rules` that no comment silences, and the number that one does."""
    suppressions: list[_Suppression] = []
    complaints: list[Finding] = []
    for comment in report.directives:
        for item in _read(comment, source, report.functions):
            if isinstance(item, Finding):
                complaints.append(item)
            else:
                suppressions.append(item)
    # In a file with a problem, the finding that a comment is for may just have gone unseen.
    if not report.problems:
        judged = (s for s in suppressions if s.rule in (None, *rules) and s.rule != UNUSED)
        complaints += (
            _stale(s, source) for s in judged if not any(map(s.silences, report.findings))
        )

    selected = [finding for finding in (*report.findings, *complaints) if finding.rule in rules]
    kept = [finding for finding in selected if not any(s.silences(finding) for s in suppressions)]
    return kept, len(selected) - len(kept)


def _read(
    comment: Span, source: bytes, functions: Collection[Span]
) -> Iterator[_Suppression | Finding]:
    """What a comment silences, and what is misspelt in it."""
    path, start, end = comment
    scope = _scope(comment, source, functions)
    # A directive may follow another tool's, but one that prose mentions is only prose.
    if not re.match(rb"/[/*][ \t]*(?:pushcheck:|nolint|#nosec)|//\w+:\w", source[start:end]):
        return
    for match in _NOLINT.finditer(source, start, end):
        yield _Suppression(None, Span(path, *match.span(1)), scope)
    for match in _DIRECTIVE.finditer(source, start, end):
        verb = Span(path, *match.span(1))
        if match[1] == b"returns":
            continue
        if match[1] != b"ignore":
            yield _misspelt("directive", verb, source, ("ignore", "returns"))
        elif listed := _RULE_LIST.match(source, match.end(), end):
            for word in re.compile(rb"[^\s,]+").finditer(source, *listed.span(1)):
                name, rule = Span(path, *word.span()), word[0].decode(errors="replace")
                if rule in RULES:
                    yield _Suppression(rule, name, scope)
                else:
                    yield _misspelt("rule", name, source, RULES)
        else:
            advice = "write //pushcheck:ignore RULE reason"
            yield _complaint(verb, source, "this suppression names no rule", advice)


def _scope(comment: Span, source: bytes, functions: Collection[Span]) -> range:
    """The line of code beside or under a comment, and all of a function that starts on it."""
    start = code = source.rfind(b"\n", 0, comment.start) + 1
    end = _next_line(source, comment.end)
    around = source[start : comment.start] + source[comment.end : end]
    if not around.strip(b"\xef\xbb\xbf \t\r\n"):
        code = end
        while source[code : (end := _next_line(source, code))].lstrip().startswith(b"//"):
            code = end
    if start <= outline.header_end(source):  # above the package clause, or beside it
        return range(len(source))
    return range(start, max([end, *(f.end for f in functions if code <= f.start < end)]))


def _next_line(source: bytes, offset: int) -> int:
    return source.find(b"\n", offset) + 1 or len(source)


def _stale(suppression: _Suppression, source: bytes) -> Finding:
    what = f"{suppression.rule} finding" if suppression.rule else "finding"
    message = f"there is no {what} here to silence"
    return _complaint(suppression.name, source, message, "remove the suppression")


def _misspelt(kind: str, word: Span, source: bytes, valid: Collection[str]) -> Finding:
    written = source[word.start : word.end].decode(errors="replace")
    meant = nearest(written, valid)
    finding = _complaint(word, source, f"'{written}' is not a pushcheck {kind}", f"write {meant}")
    return finding._replace(remedies=(Remedy(f"Write {meant}", (Edit(word, meant),)),))


def _complaint(word: Span, source: bytes, message: str, advice: str) -> Finding:
    written = source[word.start : word.end].decode(errors="replace")
    return Finding(
        rule=UNUSED,
        span=word,
        message=message,
        label="this silences nothing",
        steps=(),
        help=advice,
        function="",
        context=written,
        identity=Identity(UNUSED, "", written),
    )
