"""Small helpers that use no stack, but put another state in a field or a package variable."""

from pushcheck.analysis import reach, states
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Input, Part
from pushcheck.analysis.interpreter.run import Run
from pushcheck.go import inference, types
from pushcheck.go.scope import Function, Variable


def may_matter(run: Run, function: Function, state: State) -> bool:
    return _is_at_stake(run, state) and run.context.program.once(_may_swap, function)


def _is_at_stake(run: Run, state: State) -> bool:
    """Whether it matters here which state a holder has, or may matter to a caller."""
    if run.purpose.is_summary and not reach.touches_state(run.frames[0].function):
        return True
    if run.own and state.heap and run.own in state.heap.values():
        return True
    return any(stack.slots and _is_held(key) for key, stack in state.stacks.items())


def _is_held(key: object) -> bool:
    source = key.source if isinstance(key, Input) else None
    return isinstance(key, Part) or (isinstance(source, Variable) and source.is_global)


def _may_swap(function: Function) -> bool:
    changes = reach.changes(function) or ()
    owners = map(inference.of_variable, function.inputs if changes else ())
    fields = [item for of in owners for item in types.fields(of).items()]
    changed = [field.type for name, field in fields if name in changes]
    changed += [inference.of_variable(each) for each in changes if isinstance(each, Variable)]
    return any(map(states.is_state, changed))
