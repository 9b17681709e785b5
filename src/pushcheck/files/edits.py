"""Which declarations of a Go file differ between two versions of it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile

from pushcheck.files.declarations import TEXT, Declaration, split, words
from pushcheck.files.outline import imports, package_name
from pushcheck.model import Span

# Signs that touch stay together, since `- -` is not `--`.
_TOKEN = rb"%s | [\w\x80-\xff]++ | [-+*%%&|^<>=!:.]++ | [^ \t\r]" % TEXT
_DIRECTIVE = rb"pushcheck|go:build|\+build|Code generated"


class Change:
    """To one declaration."""

    def __init__(self, old: Declaration | None, new: Declaration | None) -> None:
        self.old = old
        self.new = new
        self.versions = [each for each in (old, new) if each]

    @cached_property
    def lines(self) -> bytes:
        """The code of those that only one version has."""
        return b"\n".join(_differing(_lines_of(self.old), _lines_of(self.new)))

    @property
    def span(self) -> Span | None:
        """In the new version, from the first line that differs to the last."""
        if not (self.old and self.new):
            return None
        head, tail = common_ends(self.old.text, self.new.text)
        return Span(self.new.path, self.new.start + head, self.new.end - tail)

    @property
    def may_alter_types(self) -> bool:
        """Those of expressions in other declarations. A new function can hide no method."""
        old, new = self.old, self.new
        if not (new and new.is_function):
            return True
        return old.signature.split() != new.signature.split() if old else bool(new.receiver)

    def around(self, new: Span) -> list[Declaration]:
        """Both versions of a part that has the whole change."""
        before, after = self.versions
        end = before.end - (after.end - new.end)
        old = before.part(before.start + (new.start - after.start), end)
        return [old, after.part(new.start, new.end)]


def changes(before: bytes, after: Sequence[Declaration], source: bytes, path: str) -> list[Change]:
    """`after` has the declarations of `source`. Spacing and plain comments do not count."""
    old = split(before, path)
    moved = _names_that_move(_head(before, old), _head(source, after))
    unsure = {d for d in (*old, *after) if moved is None or (moved and moved & d.words)}
    changed = _differing([each.source for each in old], [each.source for each in after])
    tokens = {text: _tokens(text) for text in changed}
    versions = ([tokens[d.source] for d in side if d.source in changed] for side in (old, after))
    meant = _differing(*versions)
    was, now = (
        [d for d in side if tokens.get(d.source) in meant or d in unsure] for side in (old, after)
    )
    return list(_paired(was, now))


def common_ends(before: bytes, after: bytes) -> tuple[int, int]:
    """The bytes in the lines that two texts share at their start, and at their end."""
    texts = [text.splitlines(keepends=True) for text in (before, after)]
    head = _common_start(*texts)
    tail = _common_start(*(text[len(head) :][::-1] for text in texts))
    return sum(map(len, head)), sum(map(len, tail))


def _lines_of(version: Declaration | None) -> list[bytes]:
    code = re.sub(rb"\.\s+", b".", version.code) if version else b""
    return [b" ".join(line.split()) for line in code.splitlines()]


def _paired(old: list[Declaration], new: list[Declaration]) -> Iterator[Change]:
    for each in old:
        twins = (d for d in new if (d.receiver, d.names) == (each.receiver, each.names))
        twin = next((d for d in twins if d.text != each.text), None)
        new = [d for d in new if d is not twin]
        yield Change(each, twin)
    yield from (Change(None, each) for each in new)


def _names_that_move(before: bytes, after: bytes) -> set[bytes] | None:
    """Those that two heads of a file give different meanings. None if any name may be one."""
    if _tokens(before) == _tokens(after):
        return set()
    old, new = set(imports(before)), set(imports(after))
    clauses = {(package_name(head), *_directives(head)) for head in (before, after)}
    if len(clauses) > 1 or (old - new and new - old) or any(e.alias == b"." for e in old ^ new):
        return None
    return words(b" ".join(each.alias or each.path.encode() for each in old ^ new))


def _directives(head: bytes) -> list[bytes]:
    return [line for line in head.splitlines() if re.search(_DIRECTIVE, line)]


def _common_start(ours: list[bytes], theirs: list[bytes]) -> list[bytes]:
    pairs = zip(ours, theirs, strict=False)
    return [line for line, _ in takewhile(lambda pair: pair[0] == pair[1], pairs)]


def _differing(old: list[bytes], new: list[bytes]) -> set[bytes]:
    before, after = Counter(old), Counter(new)
    return {text for text in before | after if before[text] != after[text]}


def _head(source: bytes, declarations: Sequence[Declaration]) -> bytes:
    return source[: len(source) - sum(len(each.source) for each in declarations)]


def _tokens(source: bytes) -> bytes:
    kept = [b"\n"]
    for token in re.findall(_TOKEN, source + b"\n"):
        if token.startswith((b"//", b"/*")) and not re.search(_DIRECTIVE, token):
            token = b"\n" if b"\n" in token else b""
        if token and (token, kept[-1]) != (b"\n", b"\n"):  # one line end may end a statement
            kept.append(token)
    return b" ".join(kept)
