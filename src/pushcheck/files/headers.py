"""What the top of a Go file says about it, read without a parser."""

import re

_COMMENTS = rb"(?:\xef\xbb\xbf)?(?:\s+|//[^\n]*|/\*.*?\*/)*+"


def _preamble(source: bytes) -> bytes:
    """The comments above the package clause."""
    match = re.match(_COMMENTS, source, re.DOTALL)
    return match[0].removeprefix(b"\xef\xbb\xbf") if match else b""


def is_generated(source: bytes) -> bool:
    """Whether the file has the header of https://go.dev/s/generatedcode."""
    return b" DO NOT EDIT." in source and any(
        line.startswith(b"// Code generated ") and line.rstrip().endswith(b" DO NOT EDIT.")
        for line in _preamble(source).splitlines()
    )


def is_never_built(source: bytes) -> bool:
    """Whether a build constraint asks for the tag `ignore`, which no build sets."""
    return b"build ignore" in source and any(
        (line.split()[:2] == [b"//go:build", b"ignore"] and b"||" not in line)
        or line.split() == [b"//", b"+build", b"ignore"]
        for line in _preamble(source).splitlines()
    )


def imports(source: bytes) -> list[str]:
    """The imported paths, and perhaps a few that are commented out."""
    declarations = re.findall(rb'import\b\s*(\((?://[^\n]*|[^)])*+|[\w.]*\s*["`][^\n;]*)', source)
    paths = re.findall(rb'["`]([^"`\s]+)["`]', b"\n".join(declarations))
    return [path.decode(errors="replace") for path in paths]
