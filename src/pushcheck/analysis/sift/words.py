"""Tells from bytes which names cannot have to do with a state. A wrong yes only costs time."""

import re

from pushcheck.analysis.models.catalog import MOVES, READS, REGISTERS, with_effect
from pushcheck.go import layout, names
from pushcheck.go.program import File, Package
from pushcheck.go.scope import Function, Site, Type
from pushcheck.go.syntax import children

SMALL = 16  # calls and blocks: a larger function is never taken for a mere wrapper

_HOLDER_DEPTH = 3
NOT_IN_WORDS = bytes(b if b > 127 or chr(b).isalnum() or b == 95 else 32 for b in range(256))
_API = frozenset(name.encode() for name in with_effect(*MOVES, *READS, *REGISTERS))
_SEEDS = (_API - {b"Get"}) | {b"LState", b"NewState", b"NewThread", b"luar"}
_READS_SLOT = re.compile(rb'Get\s*+\(\s*+[^")]')


def words_in(code: bytes) -> set[bytes]:
    """With those of its comments and strings."""
    return set(code.translate(NOT_IN_WORDS).split())


def may_see_state(package: Package) -> bool:
    return not package.program.sifts or bool(package.program.once(_near_state, package))


def _near_state(package: Package) -> list[Package]:
    """Those that it depends on, itself included, which can have a state."""
    once = package.program.once
    return [
        each
        for each in package.dependencies
        if any(once(_names_state, other) for other in each.dependencies)
    ]


def _names_state(package: Package) -> bool:
    return any(b"LState" in file.source or b"NewState" in file.source for file in package.files)


def may_touch_state(function: Function) -> bool:
    """False only if `reach.touches_state` is."""
    file = function.file
    return not file.program.sifts or _may_touch(file, (function.start, function.end), set())


def may_use_state(function: Function, words: set[bytes]) -> bool:
    """Whether it may use the API, or call something that touches a state."""
    is_direct = _is_seed(function.source, words)
    return is_direct or bool(touching_words(function.file.package, words))


def touching_words(package: Package, words: set[bytes]) -> set[bytes]:
    """Those that may name a function which touches a state."""
    program = package.program
    known = program.once(_answers, package)
    for word in words.difference(known):
        known[word] = any(_may_touch(*found, set()) for found in _declarations(package, word))
    return {word for word in words if known[word]}


def _answers(_: object) -> dict[object, bool]:
    return {}


def _declarations(package: Package, word: bytes) -> list[tuple[File, tuple[int, int]]]:
    once = package.program.once
    files = package.declarers.get(word, [])
    if word[:1].isupper() or word[0] > 127:
        files = files + once(_imported_declarers, package).get(word, [])
    return [
        (file, part)
        for file in files
        for part in file.layout.functions.get(word) or _literals_in_variable(file, word)
    ]


def _literals_in_variable(file: File, word: bytes) -> list[tuple[int, int]]:
    parts = file.layout.others[word]
    return [
        p
        for p in parts
        if file.source.startswith(b"var", p[0]) and b"func" in file.source[slice(*p)]
    ]


def _imported_declarers(package: Package) -> dict[bytes, list[File]]:
    found: dict[bytes, list[File]] = {}
    for other in package.program.once(_near_state, package):
        for word, files in other.program.once(_exported, other) if other is not package else ():
            found[word] = found[word] + files if word in found else files
    return found


def _exported(package: Package) -> list[tuple[bytes, list[File]]]:
    public = ((word, files) for word, files in package.declarers.items() if not word[:1].islower())
    return [(word, kept) for word, files in public if (kept := [f for f in files if not f.is_test])]


def _may_touch(file: File, part: tuple[int, int], seen: set[object]) -> bool:
    """A no within a cycle of calls is not final, so only that of the first function is kept."""
    known, is_first = file.program.once(_answers, file), not seen
    if part in known or (file, part) in seen:
        return known.get(part, False)
    seen.add((file, part))
    code = file.source[part[0] : part[1]]
    words = words_in(code)
    answer = _is_seed(code, words) or (
        _may_be_small(code)
        and (
            b"Close" in words
            or any(
                _may_touch(*found, seen)
                for word in words
                if word + b"(" in code or word + b" (" in code or word + b"[" in code
                for found in _declarations(file.package, word)
            )
        )
    )
    if answer or is_first:
        known[part] = answer
    return answer


def _may_be_small(code: bytes) -> bool:
    return code.count(b"(") + code.count(b"{") <= SMALL or layout.size(code) <= SMALL


def _is_seed(code: bytes, words: set[bytes]) -> bool:
    return not _SEEDS.isdisjoint(words) or (b"Get" in words and bool(_READS_SLOT.search(code)))


def may_hold_state(struct: Type) -> bool:
    """False only if no field leads to a state."""
    if not (struct.node and struct.scope and struct.scope.file.program.sifts):
        return True
    return may_name_holder(Site(struct.node, struct.scope))


def may_name_holder(written: Site) -> bool:
    node, scope = written
    file = scope.file
    if not file.program.sifts or scope.function:
        return True
    words = words_in(file.source[node.start_byte : node.end_byte])
    if b"LState" in words:
        return True
    if node.type in names.SELECTORS and (imported := names.package_named(children(node)[0], scope)):
        return bool(imported.package and may_see_state(imported.package))
    return not words.isdisjoint(file.program.once(_holders, file.package))


def _holders(package: Package) -> set[bytes]:
    """The names of the types that may hold a state, which it declares or imports."""
    near = package.program.once(_near_state, package)
    found = {b"LState"}
    for _ in range(_HOLDER_DEPTH + 1):
        found |= {
            name
            for other in near
            for file in other.files
            if not found.isdisjoint(other.program.once(_words_in_types, file))
            for name, words in other.program.once(_words_by_type, file)
            if not found.isdisjoint(words)
        }
    return found


def _words_in_types(file: File) -> set[bytes]:
    parts = (file.source[start:end] for start, end in file.layout.other_parts)
    return words_in(b" ".join(each for each in parts if each.startswith(b"type")))


def _words_by_type(file: File) -> list[tuple[bytes, set[bytes]]]:
    return [
        (name, words_in(file.source[start:end]))
        for name, parts in file.layout.others.items()
        for start, end in parts
        if file.source.startswith(b"type", start)
    ]
