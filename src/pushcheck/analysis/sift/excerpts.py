"""The code of one function as the sifts read it: without comments, and with empty strings."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pushcheck.files.declarations import code_of, words
from pushcheck.go.scope import Function

_SIGN = re.compile(rb"=(?<![=!<>]=)(?!=)\s*+|=(?<=<<=|>>=)|\+\+|--")
_ADDRESS = re.compile(rb"&(?<!&&)[\s(]*+([\w\x80-\xff]++)")


class Assignment(NamedTuple):
    targets: set[bytes]  # words that may name them
    sign: int
    value: int  # where that starts
    declares: bool


class Excerpt(NamedTuple):
    """Offsets are from the start of the function."""

    code: bytes
    words: set[bytes]

    def assignments(self, *, with_declarations: bool) -> Iterator[Assignment]:
        """To variables. `t.x = 1` and `t[i] = 1` leave `t` what it is."""
        for sign in _SIGN.finditer(self.code):
            at = sign.start()
            declares = self.code[at - 1 : at] == b":"
            if with_declarations or not declares:
                left = self.left_of(at - declares)
                if not _is_one_part(left):
                    yield Assignment(words(left), at, sign.end(), declares)

    def addressed(self) -> list[bytes]:
        return _ADDRESS.findall(self.code)

    def left_of(self, offset: int) -> bytes:
        """From the start of a statement, or from a little before that."""
        code, start = self.code, self.code.rfind(b"\n", 0, offset)
        while start > 0 and _goes_on(code[code.rfind(b"\n", 0, start) + 1 : start].rstrip()):
            start = code.rfind(b"\n", 0, start)
        return code[start + 1 : offset]


@lru_cache(maxsize=8)  # each is asked for a few times in a row, and they take much room
def excerpt_of(function: Function) -> Excerpt:
    code = code_of(function.source)
    return Excerpt(code, words(code))


def _goes_on(line: bytes) -> bool:
    return not line or line.endswith((b",", b"=", b".", b"("))


def _is_one_part(target: bytes) -> bool:
    is_part = b"." in target or b"[" in target
    return is_part and not (b"," in target or b";" in target or b"{" in target or b":" in target)
