"""Where the declarations of a file seem to start, so that one can be parsed without the rest."""

import re
from bisect import bisect_right, insort
from collections.abc import Iterator
from functools import cached_property

from pushcheck.files import declarations, outline
from pushcheck.go import syntax
from pushcheck.go.syntax import NAME

type Part = tuple[int, int]  # where it starts and ends
type _Start = tuple[int, bytes | None]  # with the name, if it is that of a function

_RECEIVER = rb"\((?:[^()/]++|//[^\n]*+)*+\)\s*+"
_FUNCTION = rb"func\b(?:\s|//[^\n]*+)*+(?:%s)?(?!func\b)(%s++)\s*+[(\[]" % (_RECEIVER, NAME)
_DECLARATION = re.compile(rb"\n([ \t\r]*+)(?=[ftvc])(?:%s|(?:type|var|const)\b)" % _FUNCTION)
_OPENERS = tuple(sign + end for sign in (b"{", b"(", b",") for end in (b"", b"\r"))
_BLOCK_COMMENT = re.compile(rb"/\*")  # three times as fast as `find`


class Layout:
    """Cuts a file into parts, each of which starts with a declaration. Only a parse can confirm."""

    def __init__(self, source: bytes) -> None:
        self._source = source
        found = _tidy_starts(source)
        found = list(_exact_starts(source)) if found is None else found
        self._starts = [0, *(start for start, _ in found), len(source)]
        self.functions: dict[bytes, list[Part]] = {}  # methods too, by their own name
        self._other_parts: list[Part] = []
        self._outside_text = [0]  # starts that are known to lie in no string or comment
        for (start, function), end in zip(found, self._starts[2:], strict=True):
            parts = self.functions.setdefault(function, []) if function else self._other_parts
            parts.append((start, end))

    @cached_property
    def other_code(self) -> dict[Part, bytes]:
        """Each declaration of types, variables or constants, without comments and strings."""
        return {part: syntax.bare(self._source[slice(*part)]) for part in self._other_parts}

    @cached_property
    def others(self) -> dict[bytes, list[Part]]:
        """Types, variables and constants."""
        found: dict[bytes, list[Part]] = {}
        for part, code in self.other_code.items():
            for name in outline.declared_names(code):
                found.setdefault(name, []).append(part)
        return found

    def callables(self, name: bytes) -> list[Part]:
        """The functions, and the variables that are given a value, which may be one."""
        others = ((part, self.other_code[part]) for part in self.others.get(name, ()))
        variables = [part for part, code in others if code.startswith(b"var") and b"=" in code]
        return self.functions.get(name, []) + variables

    def part_at(self, offset: int) -> Part:
        following = bisect_right(self._starts, offset)
        return self._starts[following - 1], self._starts[following]

    def is_code(self, start: int) -> bool:
        """Whether a part starts in no string or comment."""
        sure = self._outside_text[bisect_right(self._outside_text, start) - 1]
        if is_code := syntax.is_outside_text(self._source, start, sure):
            insort(self._outside_text, start)
        return is_code


def _tidy_starts(source: bytes) -> list[_Start] | None:
    """A quick way for what gofmt writes. None unless braces and indentation agree."""
    if _BLOCK_COMMENT.search(source, outline.header_end(source)) or _may_quote_code(source):
        return None
    found: list[_Start] = []
    depth = before = 0
    for keyword in _DECLARATION.finditer(source.replace(b";", b"\n")):
        at, (indent, function) = keyword.start(), keyword.groups()
        if function:
            depth = 0
        else:
            depth += source.count(b"{", before, at) - source.count(b"}", before, at)
        if depth == 0 and not indent and source.startswith(b"\n", at):
            found.append((at + 1, function))
        elif not (depth > 0 and indent and found and _is_still_open(source, found[-1][0], at)):
            return None
        before = at
    return found


def _is_still_open(source: bytes, start: int, at: int) -> bool:
    """By the shape of its lines, since a brace in a string upsets the count."""
    goes_on = source.endswith(_OPENERS, start, source.find(b"\n", start))
    return goes_on and source.find(b"\n}", start, at) < 0


def _may_quote_code(source: bytes) -> bool:
    """Whether a line of a raw string looks like a declaration."""
    end = -1
    while (start := source.find(b"`", end + 1)) >= 0:
        before, end = end, source.find(b"`", start + 1)
        if end < 0:
            return True
        if source.find(b"\n", start, end) >= 0:
            line = source[max(source.rfind(b"\n", 0, start), before) + 1 : start + 1]
            is_raw_string = syntax.bare(line).endswith(b"`")
            if not is_raw_string or _DECLARATION.search(source, start, end):
                return True
    return False


def _exact_starts(source: bytes) -> Iterator[_Start]:
    for each in declarations.split(source):
        function = re.match(_FUNCTION, each.code)
        yield each.start, function[1] if function else None
        if each.end == len(source) and not _is_closed(each.code):  # so go by the indentation
            rest = _DECLARATION.finditer(each.code)
            yield from ((each.start + found.end(1), found[2]) for found in rest if not found[1])


def _is_closed(code: bytes) -> bool:
    return sum(map(code.count, b"({")) <= sum(map(code.count, b")}"))


def size(code: bytes) -> int:
    """About how many calls and blocks it has. Comments, names and spacing make no difference."""
    code = syntax.bare(code)
    return code.count(b"(") + code.count(b"{")
