"""Where a text is written in the code. Bytes choose the places, and the tree says what is there."""

import re
from collections.abc import Iterator

from pushcheck.go import names, syntax, uses
from pushcheck.go.expressions import lowered
from pushcheck.go.ir import Call, Expression, Operation
from pushcheck.go.program import File
from pushcheck.go.scope import Site, Variable, scope_at
from pushcheck.go.syntax import Node, children
from pushcheck.go.usage import Called
from pushcheck.go.uses import Use

_STRINGS = ("interpreted_string_literal", "raw_string_literal")
_PLAIN_ELEMENT = rb"\[\w++\](?:(?:string|any|bool|int|float64|interface|struct|map)\b|\[)"
_NO_LITERAL = rb"\[\w++\][\w.*]++[),\r\n]"
_MAP_OF_FUNCTIONS = rb"map\b(?!%s|%s)" % (_PLAIN_ELEMENT, _NO_LITERAL)


def constant(expression: Expression) -> bytes | None:
    """The string that it always gives, in whichever type."""
    if isinstance(expression, Operation) and expression.operator in ("convert", "box", "+"):
        parts = [constant(each) for each in expression.operands]
        return None if None in parts else b"".join(filter(None, parts))
    return expression if isinstance(expression, bytes) else None


def uses_of(file: File, text: bytes) -> Iterator[Use]:
    """The literals of a file that are this string, and the uses of constants declared so."""
    for site in (each for q in (b'"', b"`") for each in _literals_with(file, q + text + q)):
        if lowered(site) != text:
            continue
        listed = site.node.parent
        spec = listed.parent if listed else None
        if not (spec and spec.type == "const_spec"):
            yield Use(site)
            continue
        for node, value in zip(syntax.names(spec), children(listed), strict=False):
            name = file.text(node)
            found = site.scope.local(name, spec.end_byte) or names.declared_in(file, name)
            if value == site.node and isinstance(found, Variable):
                yield from uses.of_place(found)


def strings_with(file: File, part: bytes) -> Iterator[bytes]:
    """The values of the literals that have these bytes."""
    return filter(None, (constant(lowered(site)) for site in _literals_with(file, part)))


def _literals_with(file: File, part: bytes) -> Iterator[Site]:
    for node in _nodes_with(file, re.escape(part)):
        whole = node.parent if node.parent and node.parent.type in _STRINGS else node
        if whole.type in _STRINGS:
            yield Site(whole, scope_at(file, whole))


def calls_named(file: File, name: str) -> Iterator[Call]:
    for node in _nodes_with(file, re.escape(name.encode())):
        if file.text(node) == name and node.type.endswith("identifier") and node.parent:
            callee = node.parent if node.parent.type in names.SELECTORS else node
            if isinstance(role := Use(Site(callee, scope_at(file, callee))).role, Called):
                yield role.call


def maps_in(file: File) -> Iterator[Site]:
    """The composite literals that spell out a map type, whose elements may be functions."""
    for node in _nodes_with(file, _MAP_OF_FUNCTIONS if file.program.sifts else rb"map"):
        literal = node.parent.parent if node.type == "map" and node.parent else None
        if literal and literal.type == "composite_literal" and not literal.has_error:
            yield Site(literal, scope_at(file, literal))


def named_entries(literal: Site) -> Iterator[tuple[Site, Site, str]]:
    """Of a map: each entry with its key, and the name in its value, which is `f` in `wrap(m.f)`."""
    for entry in children(syntax.field(literal.node, "body")):
        if entry.type != "keyed_element":
            continue
        key, value = map(syntax.unwrapped, children(entry))
        while arguments := children(value.child_by_field_name("arguments")):
            value = syntax.unwrapped(arguments[-1])
        if value.type == "identifier" or value.type in names.SELECTORS:
            name = literal.scope.file.text((children(value) or [value])[-1])
            yield Site(entry, literal.scope), Site(key, literal.scope), name


def _nodes_with(file: File, pattern: bytes) -> Iterator[Node]:
    for found in re.finditer(pattern, file.source):
        if node := file.tree_at(found.start()).descendant_for_byte_range(*found.span()):
            yield node
