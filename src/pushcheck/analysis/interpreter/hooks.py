"""Methods in sight that the standard library runs, as `fmt` does `String` and `Write`."""

from pushcheck.analysis import reach, states
from pushcheck.analysis.domain.symbols import Input, Made, Symbol
from pushcheck.analysis.domain.values import Value
from pushcheck.analysis.interpreter import boxes
from pushcheck.analysis.interpreter.invocation import Invocation
from pushcheck.analysis.models.catalog import CALLS_LUA, LIBRARIES
from pushcheck.analysis.models.standard import INTERFACE_METHODS
from pushcheck.go import inference, types
from pushcheck.go.scope import Type, Variable


def states_moved(site: Invocation) -> list[Value]:
    """Those in its operands that such a method may push on or pop."""
    found = []
    for value in map(boxes.unboxed, (site.receiver, *site.arguments)):
        of = _type_of(value)
        path = states.path_to_state(of) if of and of.is_in_sight and of.scope else None
        if path and of and of.scope and of.scope.file.program.once(_has_moving_method, of):
            found.append(site.state.follow(value, path))
    return [each for each in found if isinstance(each, Symbol)]


def _type_of(value: Value) -> Type | None:
    if isinstance(value, Input) and isinstance(value.source, Variable):
        return inference.of_variable(value.source)
    return value.type if isinstance(value, Made) else None


def _has_moving_method(of: Type) -> bool:
    """One that calls Lua is checked on its own."""
    members = filter(None, (types.member(of, name, LIBRARIES) for name in INTERFACE_METHODS))
    return any(
        reach.moves_stack(method) and not reach.has_effect(method, *CALLS_LUA)
        for member in members
        for method in member.methods
    )
