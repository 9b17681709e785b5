"""What a Go file shows without a parser: its header, its imports and its declarations."""

import re
from typing import NamedTuple

_BOM = b"\xef\xbb\xbf"
NAME = rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*+"
_FUNCTION_NAME = rb"\n[ \t]*+func\b\s*+(?:\([^)]*+\)\s*+)?(%s)" % NAME
_NAME_LIST = rb"\n[ \t]*+(%s(?:,\s*%s)*)" % (NAME, NAME)
_COMMENT = rb"//[^\n]*+|/\*(?s:.*?)\*/"
_IMPORT_PATH = rb'["`]([^"`\s]++)["`]'
# A package clause and imports hold only words, strings and parentheses, up to the first keyword.
_PREAMBLE = rb"""(?x) (?:%s)? (?:\s++|%s)*+
    ( (?: [\s();.]++ | "[^"\n]*+" | `[^`]*+` | %s | (?!(?:func|type|var|const)\b)%s )*+ )""" % (
    _BOM,
    _COMMENT,
    _COMMENT,
    NAME,
)


class Import(NamedTuple):
    alias: bytes  # empty if it has none
    path: str


def is_generated(source: bytes) -> bool:
    """Whether the file has the header of https://go.dev/s/generatedcode."""
    return b" DO NOT EDIT." in source[: header_end(source)] and any(
        line.startswith(b"// Code generated ") and line.endswith(b" DO NOT EDIT.")
        for line in _header(source)
    )


def is_never_built(source: bytes) -> bool:
    """Whether a build constraint needs the tag `ignore`, which no build sets."""
    return b"build ignore" in source[: header_end(source)] and any(
        re.fullmatch(rb"//go:build ignore( &&[^|]*)?|// \+build ignore", line)
        for line in _header(source)
    )


def names_state(source: bytes) -> bool:
    return b"LState" in source and re.search(rb"LState\b(?<!\wLState)", source) is not None


def header_end(source: bytes) -> int:
    """Where the package clause starts, after the comments above it."""
    header = re.match(rb"(?s)(?:%s)?(?:\s+|//[^\n]*|/\*.*?\*/)*+" % _BOM, source)
    return header.end() if header else 0


def package_name(source: bytes) -> bytes:
    clause = re.compile(rb"package(?:\s|%s)++(%s)" % (_COMMENT, NAME))
    found = clause.match(source, header_end(source))
    return found[1] if found else b""


def _header(source: bytes) -> list[bytes]:
    header = source[: header_end(source)].removeprefix(_BOM)
    return [line.strip() for line in header.splitlines()]


def preamble(source: bytes) -> bytes:
    """The package clause and the imports."""
    found = re.match(_PREAMBLE, source)
    return found[1] if found else b""


def imports(source: bytes) -> list[Import]:
    specs = re.findall(rb"([\w.\x80-\xff]*+)[ \t]*+" + _IMPORT_PATH, _bare(preamble(source)))
    return [
        Import(b"" if alias == b"import" else alias, path.decode(errors="replace"))
        for alias, path in specs
    ]


def import_paths(preamble: bytes) -> list[bytes]:
    return re.findall(_IMPORT_PATH, _bare(preamble))


def _bare(preamble: bytes) -> bytes:
    return re.sub(_COMMENT, b" ", preamble) if b"//" in preamble or b"/*" in preamble else preamble


def declarations(source: bytes, keywords: bytes = b"func|type|var|const") -> list[bytes]:
    """The text of each declaration that starts a line with a keyword, up to the next one."""
    rest = rb"[^\n]*+(?:\n(?!(?:func|type|var|const)\b)[^\n]*+)*+"
    return re.findall(rb"\n[ \t]*+((?:%s)\b%s)" % (keywords, rest), source)


def declared_names(declaration: bytes) -> set[bytes]:
    """The names that a declaration introduces. Where the layout leaves a doubt, some more."""
    names = set(re.findall(_FUNCTION_NAME, b"\n" + declaration))
    if first := re.match(rb"(?:type|var|const)\b\s*+(\(?)", declaration):
        specs = b"\n" + declaration[first.end() :]
        if first[1]:
            lists = re.findall(_NAME_LIST, specs)
        else:
            lists = [found[1]] if (found := re.match(_NAME_LIST, specs)) else []
        names.update(re.findall(NAME, b" ".join(lists)))
    return names - {b"_"}
