"""Function literals that are not simply called: stored, or handed to other code."""

from pushcheck.analysis import reach, states
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Made, Symbol, clock
from pushcheck.analysis.domain.values import Closure, Value
from pushcheck.analysis.errors import TooCoarseError, UndecidedError
from pushcheck.analysis.interpreter import memory
from pushcheck.analysis.interpreter.run import Context, Run
from pushcheck.go import captures
from pushcheck.go.ir import Call
from pushcheck.go.scope import Function, Variable


def literals_in(value: Value) -> list[Function]:
    if not isinstance(value, Made):
        return [value.function] if type(value) is Closure and value.function.is_literal else []
    held = value.fields.values()
    return [each.function for each in held if type(each) is Closure and each.function.is_literal]


def store(run: Run, value: Value, state: State) -> None:
    """Whoever finds it may call it later."""
    for literal in literals_in(value):
        _let_assign(run, literal, state)
        if run.own and _moved_by(run, literal, state):
            if run.precision.is_sliced:  # it may lack the statements that call the literal
                raise TooCoarseError
            state.has_loose_literal = True


def hand_over(run: Run, value: Value, state: State, call: Call) -> None:
    """Code that is not followed may call it now, any number of times."""
    for literal in literals_in(value):
        _let_assign(run, literal, state)
        for key, calls in (
            _moved_by(run, literal, state).items() if _is_at_stake(run, state) else ()
        ):
            stack = state.stack(key)
            exposed = stack.is_exposed or bool(stack.slots or stack.last_call)
            state.stacks[key] = stack.with_unseen(*calls or [call])._replace(is_exposed=exposed)


def _is_at_stake(run: Run, state: State) -> bool:
    """Whether there is a count that the literal could change. It is checked on its own as well."""
    calls = (stack.last_call for stack in state.stacks.values())
    return bool(run.own or run.purpose.is_summary or any(c and not c.runs_chunk for c in calls))


def _let_assign(run: Run, literal: Function, state: State) -> None:
    if run.precision.is_sliced:  # a variable that is assigned anywhere is not tracked
        return
    state.escaped |= run.context.once(assigned_outside, literal)
    memory.forget_escaped(run, state)
    _let_change_parts(run, literal, state)


def _let_change_parts(run: Run, literal: Function, state: State) -> None:
    """Of the values in the variables that it mentions."""
    others = (item for item in state.variables.items() if not states.is_state_variable(item[0]))
    objects = {v: value for v, value in others if memory.may_show_change(run, value)}
    named = run.context.once(mentioned, literal) if objects else frozenset()
    shared = [value for variable, value in objects.items() if variable in named]
    if shared and (changes := reach.changes(literal)) != frozenset():
        for value in shared:
            memory.forget(run, value, changes, state)


def mentioned(_: Context, literal: Function) -> frozenset[Variable]:
    return frozenset(captures.mentioned_around(literal))


def assigned_outside(_: Context, literal: Function) -> frozenset[Variable]:
    """The variables of the functions around it that it assigns to."""
    return frozenset(captures.assigned_around(literal))


def _moved_by(run: Run, literal: Function, state: State) -> dict[Symbol, tuple[Call, ...]]:
    """The stacks that a literal may push on or pop, or else the code out of sight that may."""
    if states.own_state(literal) or run.is_running(literal) or not reach.touches_state(literal):
        return {}
    start = clock()
    try:
        exits = run.aside(literal, state, [Symbol() for _ in literal.inputs])
    except UndecidedError:
        return dict.fromkeys([*state.stacks, *filter(None, [run.own])], ())
    moved: dict[Symbol, tuple[Call, ...]] = {}
    for each in exits:
        for key, stack in each.state.stacks.items():
            before = state.stack(key)
            added = stack.slots[len(before.slots) :]
            # The literal answers for the results of its own calls.
            is_its_own = bool(added) and all(s.reader or s.is_open for s in added)
            if key.born < start and stack.top != before.top and not (is_its_own or stack.script):
                moved[key] = ()
            elif key.born < start and stack.unseen != before.unseen:
                moved.setdefault(key, stack.unseen)
    return moved
