"""The variables that a function literal shares with the functions around it."""

from collections.abc import Iterator

from pushcheck.go import names
from pushcheck.go.scope import Function, Variable
from pushcheck.go.uses import Use, sites_of


def mentioned_around(literal: Function) -> Iterator[Variable]:
    """The variables of the functions around a literal that it mentions."""
    return (variable for variable, _ in _mentions_within(literal))


def assigned_around(literal: Function) -> Iterator[Variable]:
    return (variable for variable, use in _mentions_within(literal) if use.may_assign)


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
