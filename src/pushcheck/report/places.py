"""Where a span lies, in the terms that people and tools expect."""

import os
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pushcheck.filter.selection import level_of
from pushcheck.model import Callback, Caller, Finding, Problem, Span
from pushcheck.report.lines import Lines
from pushcheck.report.terminal import printable
from pushcheck.rules.catalog import LEVELS


class Place(NamedTuple):
    """Lines and columns count from 1, columns in code points; `end_column` is exclusive."""

    path: str  # relative, with forward slashes
    line: int
    column: int
    end_line: int
    end_column: int

    def __str__(self) -> str:
        # At the start of a line, the GitHub runner would take such a name for a command.
        guard = "./" if self.path.lstrip().startswith("::") else ""
        return f"{guard}{printable(self.path)}:{self.line}:{self.column}"


class Places:
    """Locates spans relative to one folder, and reads each file once."""

    def __init__(self, base: str, read: Callable[[str], bytes]) -> None:
        self._base = base
        self._read = read
        self._lines: dict[str, Lines] = {}
        self._names: dict[str, str] = {}

    def of(self, span: Span) -> Place:
        lines = self.lines(span.path)
        return Place(self.name(span.path), *lines.position(span.start), *lines.position(span.end))

    def first_line_of(self, span: Span) -> Place:
        """GitHub drops the columns of a longer range, and hides it unless it is all in the diff."""
        place = self.of(span)
        if place.end_line == place.line:
            return place
        end = len(self.lines(span.path).text(place.line)) + 1
        return place._replace(end_line=place.line, end_column=end)

    def lines(self, path: str) -> Lines:
        if path not in self._lines:
            try:
                source = self._read(path)
            except OSError:  # the problem being reported may be that the file cannot be read
                source = b""
            self._lines[path] = Lines(source)
        return self._lines[path]

    def name(self, path: str) -> str:
        if path not in self._names:
            try:
                name = os.path.relpath(path, self._base)
            except ValueError:  # on another Windows drive
                name = path
            self._names[path] = name.replace(os.sep, "/")
        return self._names[path]


def in_source_order[Located: Finding | Callback | Caller | Problem](
    items: Iterable[Located],
) -> list[Located]:
    """Findings in the same place go by their first field, the rule."""
    return sorted(items, key=lambda item: (item.span, item[0]))


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    """For GitHub, which keeps only the start of a long list."""
    return sorted(in_source_order(findings), key=_mildness)


def worst_last(findings: Iterable[Finding]) -> list[Finding]:
    """For a terminal, which shows only the end of a long list."""
    return sorted(in_source_order(findings), key=_mildness, reverse=True)


def _mildness(finding: Finding) -> int:
    return LEVELS.index(level_of(finding))
