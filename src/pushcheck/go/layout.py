"""Where the declarations of a file seem to start, so that one can be parsed without the rest."""

import re
from bisect import bisect_right, insort
from collections.abc import Iterator
from functools import cached_property

from pushcheck.files import declarations, outline
from pushcheck.go import syntax
from pushcheck.go.syntax import NAME

type Part = tuple[int, int]  # where it starts and ends

_RECEIVER = rb"\((?:[^()/]++|//[^\n]*+)*+\)\s*+"
_FUNCTION = rb"[ \t]*+func\b(?:\s|//[^\n]*+)*+(?:%s)?(?!func\b)(%s++)\s*+[(\[]" % (_RECEIVER, NAME)
_DECLARATION = re.compile(rb"\n(?:%s|(?:type|var|const)\b)" % _FUNCTION)
_UNTIDY = [re.compile(gap + rb"(?=(?:type|var|const)\b)") for gap in (rb"\n[ \t]++", rb";[ \t]*+")]
_BLOCK_COMMENT = re.compile(rb"/\*")  # three times as fast as `find`


class Layout:
    """Cuts a file into parts, each of which starts with a declaration. Only a parse can confirm."""

    def __init__(self, source: bytes) -> None:
        self._source = source
        has_block_comment = _BLOCK_COMMENT.search(source, outline.header_end(source))
        has_long_text = any(map(_DECLARATION.search, source.split(b"`")[1::2]))
        code = declarations.code_of(source) if has_block_comment or has_long_text else source
        code = re.sub(rb";(?=[ \t]*+func\b)", b"\n", code)
        found = [(each.start() + 1, each[1]) for each in _DECLARATION.finditer(code)]
        found = sorted([*found, *_untidy_starts(source, code, [0, *(start for start, _ in found)])])
        self._starts = [0, *(start for start, _ in found), len(source)]
        self.functions: dict[bytes, list[Part]] = {}  # methods too, by their own name
        self.other_parts: list[Part] = []
        self._code = code
        self._outside_text = [0]  # starts that are known to lie in no string or comment
        for (start, function), end in zip(found, self._starts[2:], strict=True):
            parts = self.functions.setdefault(function, []) if function else self.other_parts
            parts.append((start, end))

    @cached_property
    def others(self) -> dict[bytes, list[Part]]:
        """Types, variables and constants."""
        found: dict[bytes, list[Part]] = {}
        for start, end in self.other_parts:
            for name in outline.declared_names(self._code[start:end]):
                found.setdefault(name, []).append((start, end))
        return found

    @cached_property
    def other_code(self) -> bytes:
        """The declarations of types, variables and constants."""
        return b"\n".join([self._source[start:end] for start, end in self.other_parts])

    @cached_property
    def callables(self) -> dict[bytes, list[Part]]:
        """The functions, and the variables that are given a value, which may be one."""
        found, code = dict(self.functions), self._code
        for start, end in self.other_parts:
            if code.startswith(b"var", start) and code.find(b"=", start, end) >= 0:
                for name in outline.declared_names(code[start:end]):
                    found[name] = [*found.get(name, ()), (start, end)]
        return found

    def part_at(self, offset: int) -> Part:
        following = bisect_right(self._starts, offset)
        return self._starts[following - 1], self._starts[following]

    def is_at_top_level(self, start: int) -> bool:
        """Code that is not indented may declare a variable at the start of a line."""
        sure = self._outside_text[bisect_right(self._outside_text, start) - 1]
        if not syntax.is_outside_text(self._source, start, sure):
            return False
        insort(self._outside_text, start)
        while start and not self._source[start : start + 80].lstrip().startswith(b"func"):
            end, start = start, self.part_at(start - 1)[0]
            before = syntax.bare(self._source[start:end])
            if before.count(b"{") != before.count(b"}"):
                return False
        return True


def _untidy_starts(source: bytes, code: bytes, starts: list[int]) -> Iterator[tuple[int, None]]:
    """Of the types, variables and constants that lie in no braces, but do not start a line."""

    def is_outside_braces(text: bytes, at: int) -> bool:
        start = starts[bisect_right(starts, at) - 1]
        return text.count(b"{", start, at) == text.count(b"}", start, at)

    found = (each.end() for pattern in _UNTIDY for each in pattern.finditer(code))
    likely = [at for at in found if is_outside_braces(code, at)]
    exact = declarations.code_of(source) if likely else b""
    return ((at, None) for at in likely if exact[at] == code[at] and is_outside_braces(exact, at))


def size(code: bytes) -> int:
    """About how many calls and blocks it has. Comments, names and spacing make no difference."""
    code = syntax.bare(code)
    return code.count(b"(") + code.count(b"{")
