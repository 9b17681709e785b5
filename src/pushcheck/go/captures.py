"""The variables that a function literal shares with the functions around it."""

from collections.abc import Iterator

from pushcheck.go import inference, methods, names, types
from pushcheck.go.scope import Function, Type, Variable
from pushcheck.go.uses import Use, sites_of

PLAIN_VALUES = ("int", "bool", "float", "string", "slice", "map")  # kinds that have no fields


def mentioned_around(literal: Function) -> Iterator[Variable]:
    """The variables of the functions around a literal that it mentions."""
    return (variable for variable, _ in _mentions_within(literal))


def assigned_around(literal: Function) -> Iterator[Variable]:
    mentions = _mentions_within(literal)
    return (each for each, use in mentions if use.may_assign or _may_lend_address(each, use))


def _may_lend_address(variable: Variable, use: Use) -> bool:
    parent = use.site.node.parent
    return parent is not None and parent.type in names.SELECTORS and may_change_by_method(variable)


def may_change_by_method(variable: Variable) -> bool:
    """Whether it is no struct, and `x.m()` may stand for `(&x).m()`."""
    of = inference.of_variable(variable)
    if not (of and of.name and of.scope) or types.kind_of(of) not in PLAIN_VALUES:
        return False
    return of.scope.file.program.once(_has_pointer_method, of)


def _has_pointer_method(owner: Type) -> bool:
    receivers = (each.receiver for each in methods.methods_in(owner) if each.receiver)
    return any(types.kind_of(inference.of_variable(each)) == "pointer" for each in receivers)


def _mentions_within(literal: Function) -> Iterator[tuple[Variable, Use]]:
    scope, hidden = literal.scope.outer, {each.name for each in literal.parameters}
    while scope and scope.function:
        for variable in scope.names.values():
            if variable.name in hidden or not isinstance(variable, Variable):
                continue
            if variable.start <= literal.start:
                sites = sites_of(
                    literal.file, variable.name, literal.start, literal.end, literal.node
                )
                yield from ((variable, Use(s)) for s in sites if variable in names.entities(*s))
        scope = scope.outer
