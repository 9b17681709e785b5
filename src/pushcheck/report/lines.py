"""From byte offsets to lines and columns."""

from bisect import bisect_right
from codecs import BOM_UTF8
from itertools import accumulate


class Lines:
    """The lines of one file. As in Go, only LF ends a line, and a BOM takes no column."""

    def __init__(self, source: bytes) -> None:
        self.source = source
        self._starts = [0, *accumulate(len(line) + 1 for line in source.split(b"\n"))]
        if source.startswith(BOM_UTF8):
            self._starts[0] = len(BOM_UTF8)

    def number(self, offset: int) -> int:
        """The line that holds a byte, counted from 1."""
        return bisect_right(self._starts, offset, 1, len(self._starts) - 1)

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1. Columns count Unicode code points."""
        number = self.number(offset)
        return number, len(self._decode(self._starts[number - 1], offset)) + 1

    def text(self, number: int) -> str:
        """A line without its line end."""
        return self._decode(self._starts[number - 1], self._starts[number] - 1).removesuffix("\r")

    def _decode(self, start: int, end: int) -> str:
        return self.source[start:end].decode(errors="replace")
