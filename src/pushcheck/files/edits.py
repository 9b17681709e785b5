"""Which declarations of a Go file differ between two versions of it."""

import re
from collections import Counter

from pushcheck.files.declarations import TEXT, Declaration, code_of, is_exported, split, words
from pushcheck.files.outline import NAME, imports

# Signs that touch stay together, since `- -` is not `--`.
_TOKEN = rb"%s | [\w\x80-\xff]++ | [-+*%%&|^<>=!:.]++ | [^ \t\r]" % TEXT
_SELECTED_OR_KEY = rb"\.%s|(?<![\w\x80-\xff])%s:(?!=)" % (NAME, NAME)
_DIRECTIVE = rb"pushcheck|go:build|\+build|Code generated"


def edited(before: bytes, after: bytes) -> list[Declaration]:
    """Both versions of each. Spacing and plain comments do not count."""
    old, new = split(before), split(after)
    if _tokens(_head(before, old)) != _tokens(_head(after, new)):
        return old + new  # with another package, tag or import, any name may mean something else
    changed = _differing([each.source for each in old], [each.source for each in new])
    tokens = {source: _tokens(source) for source in changed}
    versions = ([tokens[d.source] for d in side if d.source in changed] for side in (old, new))
    meant = _differing(*versions)
    return [each for each in old + new if tokens.get(each.source) in meant]


def foreign_names(before: bytes, after: bytes) -> set[bytes]:
    """Those that may be another package's, in the lines that only one version has."""
    versions = (re.sub(rb"\.\s+", b".", code_of(each)).splitlines() for each in (before, after))
    code = b"\n".join(_differing(*versions))
    if not any(each.alias == b"." for each in imports(before) + imports(after)):
        code = b" ".join(re.findall(_SELECTED_OR_KEY, code))
    return set(filter(is_exported, words(code)))


def _differing(old: list[bytes], new: list[bytes]) -> set[bytes]:
    before, after = Counter(old), Counter(new)
    return {text for text in before | after if before[text] != after[text]}


def _head(source: bytes, declarations: list[Declaration]) -> bytes:
    return source[: len(source) - sum(len(each.source) for each in declarations)]


def _tokens(source: bytes) -> bytes:
    kept = [b"\n"]
    for token in re.findall(_TOKEN, source + b"\n"):
        if token.startswith((b"//", b"/*")) and not re.search(_DIRECTIVE, token):
            token = b"\n" if b"\n" in token else b""
        if token and (token, kept[-1]) != (b"\n", b"\n"):  # one line end may end a statement
            kept.append(token)
    return b" ".join(kept)
