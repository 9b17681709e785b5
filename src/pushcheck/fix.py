"""Applies the edits that are the one right answer. It works on bytes, so the rest stays put."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
lazy from difflib import diff_bytes, unified_diff
lazy from io import BytesIO

from pushcheck.errors import UserError, cannot, shown
from pushcheck.files import writing
from pushcheck.files.storage import Disk
from pushcheck.model import Edit, Finding

type Reader = Callable[[str], bytes]

_COMMENTED_LINE = re.compile(
    rb"""(?x) (?P<indent> \t*+ )
    (?P<code> (?: [^"'`/\ ] | \ ++(?!/[/*]) | /(?![/*])
              | "(?:\\.|[^"\\])*+" | '(?:\\.|[^'\\])*+' | `[^`]*+` )++ )
    (?P<gap> \ ++ ) (?P<comment> /[/*].* )"""
)


def apply(findings: Iterable[Finding], read: Reader) -> tuple[dict[str, bytes], int]:
    """The new content of each file that changes, and the number of findings that this fixes."""
    chosen: dict[str, set[Edit]] = {}
    fixed = 0
    for finding in sorted(findings, key=lambda finding: finding.span):
        if finding.safe:
            edits = chosen.setdefault(finding.span.path, set())
            # A fix is applied whole or not at all. One that collides waits for the next round.
            if not any(_collide(ours, theirs) for ours in finding.edits for theirs in edits):
                edits.update(finding.edits)
                fixed += 1
    return {path: _edit(read(path), edits) for path, edits in chosen.items()}, fixed


def save(edited: Mapping[str, bytes], original: Reader) -> None:
    for path in edited:
        try:
            if Disk().read(path) != original(path):
                raise UserError(f"{shown(path)} changed during the run, so nothing was fixed")
        except OSError as error:
            raise cannot("read", path, error) from error
    for path, content in sorted(edited.items()):
        writing.replace(path, content)


def diff(edited: Mapping[str, bytes], original: Reader) -> Iterator[bytes]:
    """The lines of a patch that `git apply` or `patch -p1` takes in the working directory."""
    for path, content in sorted(edited.items()):
        name = os.fsencode(os.path.relpath(path).replace(os.sep, "/"))
        # Unlike splitlines, readlines ends a line only where Go and patch do.
        before, after = BytesIO(original(path)).readlines(), BytesIO(content).readlines()
        labels = _label(b"a/" + name), _label(b"b/" + name)
        for line in diff_bytes(unified_diff, before, after, *labels):
            yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _label(name: bytes) -> bytes:
    """A file name as git writes it in a patch."""
    special = {*range(32), *b'"\\'}
    if special.isdisjoint(name):
        return name + b"\t" if b" " in name else name
    return b'"%s"' % b"".join(
        b"\\%03o" % byte if byte in special else b"%c" % byte for byte in name
    )


def _collide(one: Edit, other: Edit) -> bool:
    return one != other and one.span.start <= other.span.end and other.span.start <= one.span.end


def _edit(source: bytes, edits: Iterable[Edit]) -> bytes:
    pieces: list[bytes] = []
    done = 0
    for span, text in sorted(edits):
        pieces += source[done : span.start], text.encode()
        done = span.end
    edited = b"".join([*pieces, source[done:]])
    return b"\n".join(_realign_comments(source.split(b"\n"), edited.split(b"\n")))


def _realign_comments(before: list[bytes], after: list[bytes]) -> Iterator[bytes]:
    """gofmt lines up the comments of adjacent lines, and an edit may change where."""
    for column, pairs in groupby(zip(before, after, strict=True), lambda p: _comment_column(p[0])):
        old, new = zip(*pairs, strict=True)
        yield from _aligned(new) if column and old != new and _aligned(old) == old else new


def _comment_column(line: bytes) -> tuple[bytes, int] | None:
    parts = _COMMENTED_LINE.fullmatch(line)
    return (parts["indent"], _length(parts["code"] + parts["gap"])) if parts else None


def _aligned(lines: tuple[bytes, ...]) -> tuple[bytes, ...]:
    split = [parts for line in lines if (parts := _COMMENTED_LINE.fullmatch(line))]
    if len(split) < len(lines):
        return lines
    column = max(_length(parts["code"]) for parts in split) + 1
    return tuple(
        parts["indent"]
        + parts["code"]
        + b" " * (column - _length(parts["code"]))
        + parts["comment"]
        for parts in split
    )


def _length(text: bytes) -> int:
    return len(text.decode(errors="replace"))
