"""What a Go file shows without a parser: its header, its imports and its declarations."""

import re
from typing import NamedTuple

_BOM = b"\xef\xbb\xbf"
NAME = rb"[A-Za-z_\x80-\xff][\w\x80-\xff]*+"
_FUNCTION_NAME = rb"\n[ \t]*+func\b\s*+(?:\([^)]*+\)\s*+)?(%s)" % NAME
_NAME_LIST = rb"\n[ \t]*+(%s(?:[ \t]*+,\s*%s)*)(?![:.])" % (NAME, NAME)
_COMMENT = rb"//[^\n]*+|/\*[^*]*+(?:\*(?!/)[^*]*+)*+\*/"
_IMPORT_SPEC = rb'[\s();]*+([\w.\x80-\xff]*+)[ \t]*+["`]([^"`\s]++)["`]'
_STATE = re.compile(rb"LState\b(?<!\wLState)")
_HEADER = re.compile(rb"(?:%s)?\s*+(?:(?:%s)\s*+)*+" % (_BOM, _COMMENT))
# A package clause and imports hold only words, strings and parentheses, up to the first keyword.
_PREAMBLE = re.compile(
    rb"""(?x) (?: (?: (?:%s) [\s();.]*+ )*+
    (?: "[^"\n]*+" | `[^`]*+` | (?!(?:func|type|var|const)\b)%s ) [\s();.]*+ )*+"""
    % (_COMMENT, NAME)
)


class Import(NamedTuple):
    alias: bytes  # empty if it has none
    path: str


def is_generated(source: bytes) -> bool:
    """Whether the file has the header of https://go.dev/s/generatedcode."""
    header = source[: header_end(source)]
    return b" DO NOT EDIT." in header and any(
        line.startswith(b"// Code generated ") and line.endswith(b" DO NOT EDIT.")
        for line in _lines(header)
    )


def is_never_built(source: bytes) -> bool:
    """Whether a build constraint needs the tag `ignore`, which no build sets."""
    header = source[: header_end(source)]
    return b"build ignore" in header and any(
        re.fullmatch(rb"//go:build ignore( &&[^|]*)?|// \+build ignore", line)
        for line in _lines(header)
    )


def names_state(source: bytes) -> bool:
    return _STATE.search(source) is not None


def header_end(source: bytes) -> int:
    """Where the package clause starts, after the comments above it."""
    header = _HEADER.match(source)
    return header.end() if header else 0


def package_name(source: bytes) -> bytes:
    clause = re.compile(rb"package(?:\s|%s)++(%s)" % (_COMMENT, NAME))
    found = clause.match(source, header_end(source))
    return found[1] if found else b""


def _lines(header: bytes) -> list[bytes]:
    return [line.strip() for line in header.removeprefix(_BOM).splitlines()]


def preamble(source: bytes) -> bytes:
    """The package clause and the imports, with a blank for each comment."""
    found = _PREAMBLE.match(source, header_end(source))
    text = found[0] if found else b""
    return re.sub(_COMMENT, b" ", text) if b"//" in text or b"/*" in text else text


def imports(source: bytes) -> list[Import]:
    return [
        Import(b"" if alias == b"import" else alias, path.decode(errors="replace"))
        for alias, path in re.findall(_IMPORT_SPEC, preamble(source))
    ]


def import_paths(preamble: bytes) -> list[bytes]:
    return preamble.replace(b"`", b'"').split(b'"')[1::2]


def declarations(source: bytes, keywords: bytes = b"func|type|var|const") -> list[bytes]:
    """The text of each declaration that starts a line with a keyword, up to the next one."""
    rest = rb"[^\n]*+(?:\n(?!(?:func|type|var|const)\b)[^\n]*+)*+"
    return re.findall(rb"\n[ \t]*+((?:%s)\b%s)" % (keywords, rest), source)


def declared_names(declaration: bytes) -> set[bytes]:
    """The names that a declaration introduces. Where the layout leaves a doubt, some more."""
    names = set(re.findall(_FUNCTION_NAME, b"\n" + declaration))
    if first := re.match(rb"(?:type|var|const)\b\s*+(\(?)", declaration):
        specs = b"\n" + declaration[first.end() :].replace(b";", b"\n")
        if first[1]:
            lists = re.findall(_NAME_LIST, specs)
        else:
            lists = [found[1]] if (found := re.match(_NAME_LIST, specs)) else []
        names.update(re.findall(NAME, b" ".join(lists)))
    return names - {b"_"}
