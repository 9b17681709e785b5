"""Tells from bytes which code cannot have to do with a state. A wrong yes only costs time."""

import re
from collections.abc import Iterator

from pushcheck.analysis.sift.excerpts import Excerpt, excerpt_of
from pushcheck.analysis.sift.outlines import Surroundings
from pushcheck.analysis.sift.vocabulary import Declared, may_use_api, vocabulary_of
from pushcheck.files.declarations import words as words_in
from pushcheck.go import inference, names
from pushcheck.go.program import File
from pushcheck.go.scope import Function, Site, Type, Variable
from pushcheck.go.syntax import children


def may_touch_state(function: Function) -> bool:
    """False only if `reach.touches_state` is."""
    file = function.file
    return not file.program.sifts or Declared(file, (function.start, function.end)).may_touch()


def may_recover(function: Function) -> bool:
    file = function.file
    return not file.program.sifts or file.source.find(b"recover", function.start, function.end) >= 0


def may_use_state(function: Function) -> bool:
    """Whether it may use the API, call something that touches a state, or hand one on."""
    own = excerpt_of(function)
    if not function.is_literal:
        return may_lead_to_state(function.file, own)
    if may_use_api(*own) or may_lead_to_state(function.file, own, _outermost(function)):
        return True
    literals = filter(None, map(inference.literal_of, variables_around(function, own.words)))
    once = function.file.program.once
    return any(each.end <= function.start and once(may_use_state, each) for each in literals)


def may_lead_to_state(file: File, excerpt: Excerpt, around: Function | None = None) -> bool:
    """By what it names. A receiver may also come from the function around it."""
    vocabulary, (code, words) = vocabulary_of(file), excerpt
    if vocabulary.is_seed(code, words):
        return True
    for name in vocabulary.touching(words):
        sources = excerpt_of(around).words if around else words
        touching = (each for each in vocabulary.declared_as(name) if each.may_touch())
        if any(each.may_be_meant(name, file, code, sources) for each in touching):
            return True
    return any(re.search(rb"%s\s*[,)]" % word, code) for word in words & vocabulary.of_states)


def _outermost(function: Function) -> Function:
    return _outermost(function.outer) if function.outer else function


def variables_around(function: Function, words: set[bytes]) -> Iterator[Variable]:
    """Those of the functions around it that it may mention, other than receivers."""
    scope = function.scope.outer
    while scope and scope.function:
        named = (each for name, each in scope.names.items() if name.encode() in words)
        receiver = scope.function.receiver
        yield from (each for each in named if isinstance(each, Variable) and each is not receiver)
        scope = scope.outer


def leading_to_state(file: File, words: set[bytes]) -> set[bytes]:
    """Those that may name a function which touches a state, or a field or variable that has one."""
    vocabulary = vocabulary_of(file)
    return vocabulary.touching(words) | (words & vocabulary.of_states)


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
        folder = imported.folder
        return folder is not None and file.program.once(Surroundings, file.program).sees(folder)
    return not words.isdisjoint(vocabulary_of(file).holders)
