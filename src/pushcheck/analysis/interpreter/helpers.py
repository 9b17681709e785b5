"""Follows a call into a function that is in sight."""

from itertools import product

from pushcheck.analysis import reach, states
from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.joins import held_symbols
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    ELEMENT,
    LENGTH,
    METHOD,
    Answer,
    Made,
    MapKey,
    Part,
    Pointer,
    Symbol,
    clock,
    is_pointer,
)
from pushcheck.analysis.domain.values import Closure, Value, length, symbols_in
from pushcheck.analysis.errors import RecursiveError, TooCoarseError, UndecidedError
from pushcheck.analysis.interpreter import boxes, closures, guards, memory
from pushcheck.analysis.interpreter.events import Entered
from pushcheck.analysis.interpreter.run import Returns, Run
from pushcheck.go import inference, types, walk
from pushcheck.go.ir import NIL, Call
from pushcheck.go.scope import Function, Type, Variable

_MOST_FRAMES = 32
_MOST_STEPS = 1200  # for one helper that is run in its caller
_LARGE = 200  # calls and blocks; far from the function under analysis, such a helper is not run


def follow(
    run: Run, call: Call, callees: list[Closure], state: State, arguments: list[Value]
) -> Returns | None:
    """The outcomes of calling any one of these. None if one cannot be followed."""
    outcomes: Returns = []
    for closure in callees:
        returns = _follow(run, call, closure, state.copy(), arguments)
        if returns is None:
            return None
        outcomes += returns
    if len(outcomes) > 1:
        _doubt_guesses(call, callees, state, outcomes)
    return outcomes


def _follow(
    run: Run, call: Call, closure: Closure, state: State, arguments: list[Value]
) -> Returns | None:
    function = closure.function
    inputs = _inputs(call, closure, arguments)
    try:
        is_summed_up = not (function.is_literal or _depends_on_caller(run, function, inputs, state))
        if function in run.precision.enters and not run.is_running(function):
            is_summed_up = False
        outcomes = run.apply_summary(function, call, state, inputs) if is_summed_up else None
        if outcomes is not None:
            for (after, _), value in product(outcomes, inputs):
                closures.store(run, value, after)
                if type(value) is Made and value.shares:  # a summary does not know of the others
                    memory.forget_sharers(value, after)
            return outcomes
        run.body_of(function)
    except RecursiveError:
        if not any(type(each) is int for each in inputs):
            return None
    except UndecidedError:
        if run.precision.is_sliced:
            raise TooCoarseError from None
        return None
    if run.precision.is_sliced:
        for variable, value in zip(function.inputs, inputs, strict=False):
            guards.check_binding(run, variable, value, state)
    if function in run.too_costly:
        return None
    if function.is_literal and run.frames[0].function.contains(function.site):
        return _inline(run, call, function, state, inputs)
    return _within_budget(run, call, function, state, inputs)


def _within_budget(
    run: Run, call: Call, function: Function, state: State, inputs: list[Value]
) -> Returns | None:
    """Giving up on a helper must leave enough steps for the faults that do not depend on it."""
    most, known = run.most_steps, len(run.events)
    run.most_steps = min(most, run.steps + _MOST_STEPS)
    try:
        return _inline(run, call, function, state, inputs)
    except UndecidedError:
        if run.precision.is_sliced or run.steps > most:
            raise
        del run.events[known:]
        run.too_costly.add(function)
        return None
    finally:
        run.most_steps = most


def _inputs(call: Call, closure: Closure, arguments: list[Value]) -> list[Value]:
    function, parameters = closure.function, closure.function.parameters
    if function.receiver and not function.is_variadic and len(arguments) > len(parameters):
        parameters = function.inputs  # it is a method expression
    fixed = len(parameters) - (function.is_variadic and not call.spreads)
    values = [
        _passed(call, at, inference.of_variable(parameter), value)
        for at, (parameter, value) in enumerate(zip(parameters[:fixed], arguments, strict=False))
    ]
    values += [Symbol() for _ in range(fixed - len(values))]
    if fixed < len(parameters):
        values.append(_packed(call, parameters[-1], arguments, fixed))
    if len(values) < len(function.inputs):
        values.insert(0, Symbol() if closure.receiver is None else closure.receiver)
    return values


def _passed(call: Call, position: int, wanted: Type | None, value: Value) -> Value:
    if types.kind_of(wanted) == "interface":
        return boxes.box(value, call.argument_type(position))
    return value


def _packed(call: Call, parameter: Variable, arguments: list[Value], first: int) -> Value:
    if (
        len(call.arguments) == 1
        and isinstance(sole := call.arguments[0], Call)
        and not sole.result_count
    ):
        return Symbol()  # it may give any number of results
    wanted = types.element(inference.of_variable(parameter))
    items = [_passed(call, at, wanted, arguments[at]) for at in range(first, len(arguments))]
    fields: dict[object, Value] = {(ELEMENT, at): item for at, item in enumerate(items)}
    return Made(None, fields | {LENGTH: len(items)}) if items else NIL


def _depends_on_caller(run: Run, function: Function, inputs: list[Value], state: State) -> bool:
    """Whether an argument is something that a summary would not expect."""
    pairs = zip(function.inputs, inputs, strict=True)
    return any(_is_unexpected(run, function, variable, value, state) for variable, value in pairs)


def _is_unexpected(
    run: Run, function: Function, variable: Variable, value: Value, state: State
) -> bool:
    held = list(map(boxes.unboxed, value.fields.values())) if isinstance(value, Made) else []
    if type(value) is int and value < 0:
        return True
    if type(value) is MapKey and value.size is not None and "[]" in (reach.changes(function) or ()):
        return True  # it may delete this very key
    for each in (value, *held):
        if is_pointer(each) or (isinstance(each, Closure) and _may_be_run(run, each)):
            return True
    of = inference.of_variable(variable)
    holds_state = any(each is run.own or each in state.stacks for each in held)
    if holds_state and states.path_to_state(of) is None:
        return True
    if isinstance(value, Symbol) and (value is run.own or value in state.stacks):
        return states.path_to_state(of) != ()
    if boxes.unboxed(value) is NIL:
        return states.is_lua_value(of)
    if isinstance(value, Made):
        if function.is_variadic and variable is function.inputs[-1]:
            return states.is_lua_value(types.element(of))
        if run.learns and type(length(value)) is int and _may_filter(function):
            return True
        return types.kind_of(of) == "interface" and states.holds_state(value.type)
    return isinstance(value, Part) and value.is_a(METHOD)


def _may_filter(function: Function) -> bool:
    """A summary takes the turns of such a loop to be free, as they are not over a constant list."""
    loops = walk.loops(reach.body_of(function).block) if reach.moves_stack(function) else ()
    return any(True for loop in loops for _ in walk.branches(loop.body))


def _may_be_run(run: Run, closure: Closure) -> bool:
    """Outside a callback, a callback that is handed over is only being registered."""
    function = closure.function
    if states.own_state(function) and states.returns_int(function):
        return run.own is not None or (
            run.purpose.is_summary and states.returns_int(run.frames[0].function)
        )
    return run.own is not None or reach.touches_state(function)


def _inline(
    run: Run, call: Call, function: Function, state: State, inputs: list[Value]
) -> Returns | None:
    if run.is_running(function):
        # Only a constant that counts down shows where the recursion ends.
        pairs = zip(function.inputs, inputs, strict=False)
        counts_down = any(type(x) is int and x != state.variables.get(each) for each, x in pairs)
        if not (counts_down and reach.touches_state(function)):
            return None if reach.moves_stack(function) else [(state, [])]
    is_remote = len(run.frames) > 2 and not function.is_literal
    if len(run.frames) >= _MOST_FRAMES or (is_remote and function.size > _LARGE):
        return None
    run.events += [Entered(function)] * function.is_literal
    before, start = state.variables.copy(), clock()
    exits = run.enter(function, call, state, inputs)
    results = [value for each in exits for value in each.results(function)]
    if not any(closures.literals_in(value) or isinstance(value, Pointer) for value in results):
        for each in exits:
            kept = each.state.variables.items()
            each.state.variables = {v: x for v, x in kept if v in before or v in function.results}
            if not function.is_literal:
                _forget_spent_stacks(each.state, start)
    outcomes: Returns = []
    for after in run.join([each.state for each in exits], start):
        values = [after.variables.pop(result, 0) for result in function.results]
        after.variables.update((v, x) for v, x in before.items() if v.scope.function is function)
        outcomes.append((after, values if function.is_literal else without_nil(function, values)))
    return outcomes


def _forget_spent_stacks(state: State, since: int) -> None:
    """Those of a helper's own states, with nothing on them. Each would double the paths."""
    stacks = state.stacks.items()
    spent = {key for key, s in stacks if key.root.born > since and not (s.slots or s.script)}
    if spent:
        held = held_symbols([*state.variables.values(), *state.heap.values()])
        state.stacks = {key: s for key, s in stacks if key not in spent or key.root in held}


def without_nil(function: Function, results: list[Value]) -> list[Value]:
    """A helper's Lua value may be nil only for want of knowledge. 0 is never blamed."""
    return [
        0
        if boxes.unboxed(value) is NIL and states.is_lua_value(inference.of_variable(result))
        else value
        for result, value in zip(function.results, results, strict=False)
    ]


def _doubt_guesses(call: Call, callees: list[Closure], before: State, outcomes: Returns) -> None:
    """Where outcomes differ on the stack, results that are not known must go with that somehow."""
    tops = [{k: s.top for k, s in state.stacks.items() if s.own} for state, _ in outcomes]
    if all(top == tops[0] for top in tops):
        return
    untouched = {key: stack.top for key, stack in before.stacks.items() if stack.own}
    idle = [outcome for outcome, top in zip(outcomes, tops, strict=True) if top == untouched]
    function = callees[0].function
    gives_object = [types.kind_of(inference.of_variable(r)) for r in function.results] == [
        "pointer"
    ]
    if gives_object and call.is_statement and all(results in ([NIL], [0]) for _, results in idle):
        # Whoever ignores the object that a helper pushes and returns takes it that there is one.
        for state, _ in idle:
            state.doubt(unless=Assumed("does-not-give-up", call.name))
    for state, results in outcomes:
        guesses = [each for each in symbols_in(tuple(results)) if isinstance(each, Answer)]
        state.blurred = state.blurred.union(guesses)
        if len(callees) > 1:
            state.doubt()
