"""Finds every function that a function value can be, where no other module can add one."""

import re
from collections.abc import Iterator

from pushcheck.go import types
from pushcheck.go.references import mentions, references
from pushcheck.go.scope import Function, Site, Type, Variable
from pushcheck.go.syntax import NAME, Node, children, field, unwrapped, whole_word

_MOST_TARGETS = 12
_MOST_HOPS = 4


class _UnknownError(Exception):
    pass


def possible_functions(value: Site) -> tuple[Function, ...]:
    """None at all if some are out of sight, or if there are too many to be worth following."""
    found: dict[Function, None] = {}
    try:
        for function in _functions(value, _MOST_HOPS):
            found[function] = None
            if len(found) > _MOST_TARGETS:
                return ()
    except _UnknownError:
        return ()
    return tuple(found)


def _functions(value: Site, hops: int) -> Iterator[Function]:
    node, scope = unwrapped(value.node), value.scope
    if node.type == "func_literal" and (literal := scope.at(node).function):
        yield literal
        return
    named = types.entities(node, scope)
    if named and isinstance(function := named[0], Function) and function.body:
        yield function
    elif node.type != "nil":
        if not hops:
            raise _UnknownError
        for source in _sources(Site(node, scope)):
            yield from _functions(source, hops - 1)


def _sources(place: Site) -> Iterator[Site]:
    """The expressions whose values may be found in a variable, a field or an element."""
    node, scope = place
    named = types.entities(node, scope)
    if named and isinstance(variable := named[0], Variable):
        return _of_variable(variable)
    if node.type == "selector_expression":
        name = scope.file.text(field(node, "field"))
        member = types.member(types.type_of(field(node, "operand"), scope), name)
        if member and member.type and member.owner.scope and not name[0].isupper():
            return _of_field(member.owner, name)
    if node.type == "index_expression":
        return _of_elements(Site(field(node, "operand"), scope))
    raise _UnknownError


def _of_variable(variable: Variable) -> Iterator[Site]:
    function = variable.scope.function
    if variable.kind == "range" or variable.index or (not function and variable.name[0].isupper()):
        raise _UnknownError
    if function and variable.kind == "parameter":
        yield from _arguments(function, variable)
    elif variable.value_node:
        yield Site(variable.value_node, variable.scope)
    for mention in mentions(variable):
        yield from _assigned(mention)


def _arguments(function: Function, parameter: Variable) -> Iterator[Site]:
    if (
        function.short_name[:1].isupper()
        or function.is_variadic
        or parameter not in function.parameters
    ):
        raise _UnknownError
    for use in references(function):
        arguments = types.arguments_of(use.call) if use.call and use.is_sure else []
        if len(arguments) != len(function.parameters):
            raise _UnknownError
        yield Site(arguments[function.parameters.index(parameter)], use.site.scope)


def _assigned(place: Site) -> Iterator[Site]:
    """What is assigned, if this is the left side of an assignment."""
    parent = place.node.parent
    if parent and parent.type == "unary_expression":  # its address is taken
        raise _UnknownError
    statement = parent.parent if parent else None
    if (
        statement
        and statement.type == "assignment_statement"
        and field(statement, "left") == parent
    ):
        targets, values = children(parent), children(field(statement, "right"))
        if len(targets) != len(values):
            raise _UnknownError
        yield Site(values[targets.index(place.node)], place.scope)


def _of_field(owner: Type, name: str) -> Iterator[Site]:
    """Goes by the name alone, so a namesake in another struct only adds targets."""
    assert owner.scope
    for file in owner.scope.file.package.files:
        if re.search(whole_word(owner.name) + rb"\{\s*(?!%s+:|\})\S" % NAME, file.code):
            raise _UnknownError  # a literal that lists the fields by position
        for found in re.finditer(whole_word(name) + rb"\s*(?::(?!=)|=(?!=)|,)", file.code):
            node = file.root.descendant_for_byte_range(
                found.start(), found.start() + len(name.encode())
            )
            parent = node.parent if node else None
            if parent and parent.type == "selector_expression":
                yield from _assigned(Site(parent, file.scope_at(parent)))
            elif parent and (pair := parent.parent) and pair.type == "keyed_element":
                yield from [Site(children(pair)[1], file.scope_at(pair))] * (
                    children(pair)[0] == parent
                )


def _of_elements(table: Site) -> Iterator[Site]:
    """Of a map or slice that is only ever indexed, measured or ranged over."""
    named = types.entities(*table)
    variable = named[0] if named else None
    if (
        not isinstance(variable, Variable)
        or variable.kind != "variable"
        or variable.name[0].isupper()
    ):
        raise _UnknownError
    literal: Node | None = variable.value_node
    if not literal or literal.type != "composite_literal":
        raise _UnknownError
    for element in children(field(literal, "body")):
        yield Site(
            children(element)[-1] if element.type == "keyed_element" else element, variable.scope
        )
    for node, scope in mentions(variable):
        if node.parent and node.parent.type == "index_expression":
            yield from _assigned(Site(node.parent, scope))
        elif not scope.file.code.endswith((b"len(", b"range "), 0, node.start_byte):
            raise _UnknownError
