"""What the index of uses shows of a function that makes a state, where no run can follow it."""

from pushcheck.analysis import reach
from pushcheck.analysis.domain.symbols import Input, Symbol
from pushcheck.analysis.targets import target_of
from pushcheck.go import uses, walk
from pushcheck.go.expressions import initial_value
from pushcheck.go.ir import Call, Loop
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called, Passed, Received
from pushcheck.go.uses import Use

_MAY_CLEAR = ("pop", "set_top", "remove", "move", "close", "call", "protected_call")


def repeats(maker: Function, literal: Function, key: Symbol) -> bool:
    """Whether a loop with no limit calls the literal, on one state that nothing there can clear."""
    state = key.source if isinstance(key, Input) else None
    if not (isinstance(state, Variable) and _is_made_once(state, maker)):
        return False
    calls = [use for use in uses.of_function(literal) if isinstance(use.role, Called)]
    others = [use for use in uses.of_place(state) if not literal.contains(use.site)]
    return any(
        all(_leaves_slots(use, loop) for use in others)
        for loop in walk.loops(reach.body_of(maker).block)
        if not loop.is_counted and any(loop.site.scope.encloses(use.site.scope) for use in calls)
    )


def _is_made_once(state: Variable, maker: Function) -> bool:
    if state.scope.function is not maker or state.scope.is_in_loop or uses.is_reassigned(state):
        return False
    made = initial_value(state) if state.kind == "variable" else None
    return isinstance(made, Call) and target_of(made).model.effect == "new_state"


def _leaves_slots(use: Use, loop: Loop) -> bool:
    """For as long as the loop runs. A literal may be called from anywhere."""
    role = use.role
    if use.user is loop.site.scope.function and not loop.site.scope.encloses(use.site.scope):
        return isinstance(role, Received | Passed)
    target = target_of(role.call) if isinstance(role, Received) else None
    return target is not None and target.is_of_state and target.model.effect not in _MAY_CLEAR
