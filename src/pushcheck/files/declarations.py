"""Cuts a Go file into its top-level declarations without a parser, whatever its layout."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise

from pushcheck.files.outline import NAME, declared_names
from pushcheck.model import Span

# Each token that may hold any text. Nothing else in Go can hide a bracket or a keyword.
TEXT = rb"""(?sx) //[^\n]*+ | /\*.*?(?:\*/|\Z) | `[^`]*+`
    | "(?:[^"\\\n]++|\\.)*+"? | '(?:[^'\\\n]++|\\.)*+'? """
_KEYWORD = rb"[\n;][ \t\r]*+(?=(?:func|type|var|const)\b)"
RECEIVER = rb"func\s*\(\s*(?:%s\s+|%s(?=[*(]))?[\s*(]*(%s)" % (NAME, NAME, NAME)
_INTERFACE = rb"interface\s*\{((?:[^{}]++|\{[^{}]*+\})*+)"
_ASSERTED = rb"\.\s*+\(([^)]*+)"
_PARAMETERS = rb"\bfunc\s*\([^()]*\)"
_METHOD = rb"(?<![\w\x80-\xff])(?!type\b)[\w\x80-\xff]++\([^()]*\)?"
_CALLBACK = rb"\([^,()]*\bLState\s*\)\s*int\s*\Z"
_SELECTED_OR_KEY = rb"\.\s*+%s|(?<![\w\x80-\xff])%s\s*+:(?!=)" % (NAME, NAME)
_ONLY_USED = rb"(?<![\w\x80-\xff])%s(?=\s*+[.(])" % NAME
ONLY_WORDS = bytes(c if c > 127 or chr(c).isalnum() or chr(c) == "_" else 32 for c in range(256))
_IN_NAMES = frozenset(ONLY_WORDS) - {ord(" ")}


def words(text: bytes) -> set[bytes]:
    return set(text.translate(ONLY_WORDS).split())


def offsets(word: bytes, source: bytes, start: int = 0, end: int | None = None) -> Iterator[int]:
    """Where it stands as a whole word, in comments and strings too."""
    at = start - 1
    while word and (at := source.find(word, at + 1, end)) >= 0:
        after = at + len(word)
        if _IN_NAMES.isdisjoint(source[after : after + 1] + source[max(at - 1, 0) : at]):
            yield at


def handled_in(code: bytes) -> set[bytes]:
    """Its words, less those that it only calls, or of which it only takes a field or a method."""
    return words(re.sub(_ONLY_USED, b" ", code))


def without_parameters(code: bytes) -> bytes:
    return re.sub(_PARAMETERS, b" ", code)


def qualifier(code: bytes, at: int) -> bytes:
    """What stands before the name at this offset and its dot. Empty if there is no dot."""
    before = code[:at].rstrip()
    if not before.endswith(b".") or before.endswith(b"..."):
        return b""
    word = before[:-1].rsplit(maxsplit=1)[-1].translate(ONLY_WORDS).rpartition(b" ")[2]
    return b"" if word[:1].isdigit() else word or b"."


def is_exported(name: bytes) -> bool:
    return name.decode(errors="replace")[0].isupper()


class Declaration:
    """A function, or a `type`, `var` or `const` with all of its group."""

    def __init__(self, source: bytes, code: bytes, path: str, end: int) -> None:
        self.path = path
        self.start, self.end = end - len(code), end  # of its code
        self.source = source  # with the comments above it
        self.code = code  # as `code_of` gives it, from the keyword on
        self.is_function = code.startswith(b"func")
        self.is_type = code.startswith(b"type")
        self.is_variable = code.startswith(b"var")

    @property
    def folder(self) -> str:
        return os.path.dirname(self.path)

    @property
    def text(self) -> bytes:
        """Its source from the keyword on."""
        return self.source[-len(self.code) :]

    def spots(self, names: set[bytes]) -> Iterator[Span]:
        for name in names & self.words:
            for at in offsets(name, self.code):
                yield Span(self.path, self.start + at, self.start + at + len(name))

    def part(self, start: int, end: int) -> Declaration:
        """Some of it, such as a literal, between two offsets in the file."""
        own = slice(start - self.start, end - self.start)
        return Declaration(self.text[own], self.code[own], self.path, end)

    @cached_property
    def is_callback(self) -> bool:
        return self.is_function and re.search(_CALLBACK, self.signature) is not None

    @cached_property
    def names(self) -> set[bytes]:
        """Those that it introduces. For a group of types, their fields as well."""
        if self.is_function:
            return declared_names(self.signature)
        return declared_names(self.code)

    @cached_property
    def words(self) -> set[bytes]:
        return words(self.code)

    @cached_property
    def called(self) -> set[bytes]:
        """The names that it calls as functions or methods."""
        return set(re.findall(rb"(%s)[\s)]*+[(\[]" % NAME, self.code))

    @cached_property
    def selected(self) -> set[bytes]:
        """The words that follow a dot, or are keys in a literal, as fields and methods do."""
        return words(b" ".join(re.findall(_SELECTED_OR_KEY, self.code)))

    @cached_property
    def handled(self) -> Declaration:
        """With only the words that `handled_in` gives."""
        return Declaration(self.source, re.sub(_ONLY_USED, b" ", self.code), self.path, self.end)

    @cached_property
    def fields(self) -> set[bytes]:
        """Of a type: the names that start a line or follow a comma, other than methods."""
        return set(re.findall(rb"[\n{;,][ \t]*+(%s)(?![.(])" % NAME, self.code))

    @cached_property
    def interfaces(self) -> list[set[bytes]]:
        """The methods of each interface that a `type` spells out."""
        bodies = re.findall(_INTERFACE, self.code) if self.is_type else []
        return [set(re.findall(rb"(%s)\s*\(" % NAME, body)) - {b"func"} for body in bodies]

    @cached_property
    def receiver(self) -> bytes | None:
        """The name of the type that has this method."""
        found = re.match(RECEIVER, self.code)
        return found[1] if found else None

    @cached_property
    def signature(self) -> bytes:
        """A function up to its body, which starts at the first brace that is no part of a type."""
        for at, bracket in _outermost_brackets(self.code):
            if bracket == b"{" and not self.code[:at].rstrip().endswith((b"struct", b"interface")):
                return self.code[:at]
        return self.code

    @cached_property
    def results(self) -> bytes:
        """The part of a function's signature that follows its parameters."""
        signature = self.signature
        lists = [at for at, bracket in _outermost_brackets(signature) if bracket == b")"]
        parameters = lists[bool(self.receiver) :]
        return signature[parameters[0] + 1 :] if parameters else signature

    @cached_property
    def result_words(self) -> set[bytes]:
        return words(self.results)

    @cached_property
    def asserted(self) -> set[bytes]:
        """The words of its type assertions, and of the cases of its type switches."""
        found = re.findall(_ASSERTED, self.code)
        if b"type" in self.words:
            found += re.findall(rb"case\b([^:]*+)", self.code)
        return words(b" ".join(found))

    @cached_property
    def given_out(self) -> set[bytes]:
        """Its words less its body and all parameters: whoever passes a value has it already."""
        code = without_parameters(self.results if self.is_function else self.code)
        return words(re.sub(_METHOD, b" ", code) if self.is_type else code)


def split(source: bytes, path: str = "") -> list[Declaration]:
    """All that follows the imports. Where brackets do not match, the rest is one declaration."""
    code = code_of(source)
    starts, depth, counted = [], 0, 0
    for keyword in re.finditer(_KEYWORD, code):
        before = code[counted : keyword.start()]
        depth, counted = depth + _depth(before), keyword.start()
        if depth <= 0 and not before.rstrip().endswith((b"=", b",")):  # or it is a literal
            starts.append(keyword.start() - len(before) + len(before.rstrip()))
    spans = pairwise([*starts, len(code)])
    return [Declaration(source[a:b], code[a:b].lstrip(b" \t\r\n;"), path, b) for a, b in spans]


def code_of(source: bytes) -> bytes:
    """With blanks for comments, and for all but the last quote of strings and runes."""
    return re.sub(TEXT, _blanked, source)


def _blanked(token: re.Match[bytes]) -> bytes:
    text = token[0]
    if not text.startswith(b"/"):
        return b'"'.rjust(len(text))
    return (b"\n" if b"\n" in text else b"").ljust(len(text))


def _depth(code: bytes) -> int:
    return code.count(b"{") + code.count(b"(") - code.count(b"}") - code.count(b")")


def depths(code: bytes) -> Iterator[int]:
    """Of its nesting: at the start, and after each bracket."""
    return accumulate(map(_depth, re.findall(rb"[(){}]", code)), initial=0)


def _outermost_brackets(code: bytes) -> Iterator[tuple[int, bytes]]:
    depth = 0
    for found in re.finditer(rb"[(){}]", code):
        before, depth = depth, depth + (1 if found[0] in b"({" else -1)
        if not (before and depth):
            yield found.start(), found[0]
