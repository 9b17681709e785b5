"""Decides how to run a call: by its model, by following it, or as code out of sight."""

from collections.abc import Iterator

from pushcheck.analysis import asides, reach, states
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    ELEMENT,
    METHOD,
    Input,
    Made,
    Part,
    Pointer,
    Symbol,
    lineage,
)
from pushcheck.analysis.domain.trail import Trail
from pushcheck.analysis.domain.values import Closure, Value
from pushcheck.analysis.errors import UndecidedError
from pushcheck.analysis.interpreter import (
    boxes,
    closures,
    error_texts,
    helpers,
    hooks,
    library_effects,
    lua_calls,
    memory,
    pointers,
    stack_effects,
    swaps,
    tables,
    unfollowed,
)
from pushcheck.analysis.interpreter.events import Dereferenced
from pushcheck.analysis.interpreter.invocation import Invocation
from pushcheck.analysis.interpreter.run import Context, Returns, Run
from pushcheck.analysis.models.catalog import CALLS_LUA, LIBRARIES, MOVES, READS
from pushcheck.analysis.models.gopherlua import LUA, PARAMETERS, TAKE_A_TABLE
from pushcheck.analysis.targets import Target, of_state_method, target_of
from pushcheck.go import inference, methods, types
from pushcheck.go.ir import Call, Operation
from pushcheck.go.scope import Function, Site, Variable
from pushcheck.model import HelperEffect
lazy from pushcheck.go import flow

EFFECTS = (
    stack_effects.EFFECTS
    | lua_calls.EFFECTS
    | tables.EFFECTS
    | library_effects.EFFECTS
    | error_texts.EFFECTS
)
_TRACED = frozenset({*MOVES, *READS, "close", "open_library"})
_RUNS_METHODS = frozenset({"pure", "harmless", "format", "make_error", "error_text"})
_TAKES = ("pop", "get", "convert", "check", "get_top", "remove")
_MOST_IMPLEMENTATIONS = 24
_MOST_NESTING = 3  # of structs around a state


def invoke(run: Run, call: Call, state: State, callee: Value, arguments: list[Value]) -> Returns:
    target = target_of(call)
    if target.path:
        callee = state.follow(callee, target.path)
    if target.kind != "model" and (bound := _method_of_state(run, call, target, state, callee)):
        target, callee = bound
    effect = run.context.once(_configured, target.name) if run.context.effects else None
    if target.kind == "model" and not effect:
        return _modelled(Invocation(run, state, call, target, callee, arguments))
    if target.kind == "value":
        _note_function_value(run, call, state, callee)
    given = _states_given(run, call, target, state, callee, arguments)
    if effect and (given or effect.raises):
        return unfollowed.declared(run, effect, call, state, given[0] if given else Symbol())
    callees = _callees(run, call, target, state, callee, given)
    if callees and (
        given
        or ((run.own or run.purpose.is_summary) and _wraps_state(run, [callee, *arguments]))
        or _is_worth_following(run, callees[0].function, arguments)
        or (state.is_panicking and reach.recovers(callees[0].function))
        or swaps.may_matter(run, callees[0].function, state)
    ):
        if (outcomes := helpers.follow(run, call, callees, state, arguments)) is not None:
            return outcomes
        given = given or _states_held(run, call, state, callee, arguments)
    elif callees:
        closures.store(run, callees[0], state)
    elif target.kind == "value":
        given = given or _states_held(run, call, state, callee, arguments)
        given += [run.own] if run.own and state.has_loose_literal else []
    if run.own and call.is_statement and _is_looked_up_by(run.own, callee):
        given.append(run.own)
    is_foreign = target.kind in ("unseen", "model")
    functions = tuple([each.function for each in callees]) if callees or is_foreign else None
    return unfollowed.call_unseen(run, call, state, [callee, *arguments], given, functions)


def _wraps_state(run: Run, operands: list[Value]) -> bool:
    """A helper that gets the state in a struct may hand it on, and use none of the API itself."""
    made = (each for each in map(boxes.unboxed, operands) if isinstance(each, Made))
    held = [field for each in made for field in each.fields.values() if isinstance(field, Symbol)]
    own = states.own_state(run.frames[0].function) if held else None
    return own is not None and (run.own or (not own[1] and run.input(own[0]))) in held


def _is_looked_up_by(own: Symbol, value: Value) -> bool:
    """An object that a map has for a state may well keep that state."""
    line = lineage(value) if isinstance(value, Symbol) else []
    return any(isinstance(each, Part) and each.key == (ELEMENT, own) for each in line)


def _modelled(site: Invocation) -> Returns:
    run, target = site.run, site.target
    if target.name.startswith("lua.LTable.") or target.name in TAKE_A_TABLE:
        table = site.argument(0) if target.is_of_state else site.receiver
        if isinstance(table, (Part, Input)) and target.model.effect != "pure":
            run.events.append(
                Dereferenced(run.act(site.call), site.call.site, table, site.state.trail)
            )
    if target.model.effect in _RUNS_METHODS and (run.own or run.purpose.is_summary):
        for each in hooks.states_moved(site) if not target.is_of_state else ():
            unfollowed.expose(run, site.call, site.state, each)
    outcomes = EFFECTS[target.model.effect](site)
    if run.precision.traces and target.model.effect in _TRACED and target.is_of_state:
        key = run.stack_key(site.receiver)
        for state, _ in outcomes:
            state.trail = Trail(state.trail, run.act(site.call).via.site, stack=state.stack(key))
    return outcomes


def _method_of_state(
    run: Run, call: Call, target: Target, state: State, callee: Value
) -> tuple[Target, Value] | None:
    """For one that is called as a value, or through an interface."""
    if isinstance(callee, Part) and callee.is_a(METHOD):
        bound = of_state_method(callee.subject)
        return (bound, callee.whole) if bound else None
    if not (call.operand and target.kind in ("interface", "unseen") and isinstance(callee, Symbol)):
        return None
    # Nothing but a state has CallByParam, so that tells where the type is out of sight.
    is_state = callee is run.own or callee in state.stacks or call.name == "CallByParam"
    bound = of_state_method(call.name) if is_state else None
    return (bound, callee) if bound else None


def _configured(context: Context, name: str) -> HelperEffect | None:
    """A fork is configured under its own import path."""
    origin, _, rest = name.partition(".")
    if origin in (LUA, *LIBRARIES.origins.values()):
        found = (effect for key, effect in context.effects.items() if key.endswith(f".{rest}"))
        return next(found, None)
    return context.effects.get(name)


def _note_function_value(run: Run, call: Call, state: State, callee: Value) -> None:
    if isinstance(call.callee, Variable) and not call.operand:
        run.require(callee)
        run.note_join(state, callee)
    elif isinstance(call.callee, Operation) and call.callee.operator == "index":
        table = call.callee.operands[0]
        if isinstance(table, Variable) and table.is_global:  # its entries may be known
            run.require(callee)


def _states_given(
    run: Run, call: Call, target: Target, state: State, callee: Value, arguments: list[Value]
) -> list[Value]:
    given: list[Value] = []
    if call.operand and target.kind != "value":
        owner = call.member.owner if call.member else None
        # An object of unknown type that takes pushes may be the state.
        if owner is None and call.name == "Push" and arguments and call.is_statement and run.own:
            given.append(run.own)
        elif states.path_to_state(owner) == ():
            given.append(callee)
    for position, value in enumerate(arguments):
        if not isinstance(value, Symbol):
            continue
        if isinstance(value, Part) and value.is_a(METHOD):
            given.append(value.whole)
        elif isinstance(value, Pointer) and states.is_state_variable(value.variable):
            given.append(memory.read(run, value.variable, state))
        elif (
            value is run.own
            or value in state.stacks
            or states.is_state(call.argument_type(position))
        ):
            given.append(value)
        elif target.kind == "unseen" and isinstance(made := boxes.unboxed(value), Made):
            held = _held_in(made, _MOST_NESTING)
            given += [each for each in held if each is run.own or each in state.stacks]
    return given


def _held_in(made: Made, levels: int) -> Iterator[Value]:
    for value in map(boxes.unboxed, made.fields.values()):
        yield value
        if isinstance(value, Made) and levels > 1:
            yield from _held_in(value, levels - 1)


def _states_held(
    run: Run, call: Call, state: State, callee: Value, arguments: list[Value]
) -> list[Value]:
    """Those in the fields of its operands."""
    typed = [(value, call.argument_type(at)) for at, value in enumerate(arguments)]
    if call.operand and target_of(call).kind == "functions":
        typed.insert(0, (callee, call.member.owner if call.member else None))
    paths = [(value, states.path_to_state(of)) for value, of in typed if isinstance(value, Symbol)]
    return [state.follow(value, path) for value, path in paths if path]


def _callees(
    run: Run, call: Call, target: Target, state: State, callee: Value, given: list[Value]
) -> list[Closure]:
    functions, once = target.functions, run.context.program.once
    if target.kind == "value":
        if isinstance(held := boxes.unboxed(callee), Closure):
            return [held]
        if given and call.arguments:
            functions = once(
                flow.possible_functions, Site(inference.callee_of(*call.site), call.site.scope)
            )
    elif target.kind == "interface" or (target.kind == "unseen" and call.operand):
        built = callee.type if isinstance(callee, Made) else None
        if (exact := types.member(built, call.name, LIBRARIES)) and exact.methods:
            receiver = state.follow(boxes.unboxed(callee), exact.path)
            return [Closure(method, receiver) for method in exact.methods]
        if target.kind == "interface":
            run.note_join(state, callee if isinstance(call.callee, Variable) else 0)
            functions = once(methods.implementations, call) if given else ()
            functions = functions if len(functions) <= _MOST_IMPLEMENTATIONS else ()
    return [Closure(function, callee if function.receiver else None) for function in functions]


def _is_worth_following(run: Run, function: Function, arguments: list[Value]) -> bool:
    """For a function that is given no state."""
    if reach.touches_state(function):
        return reach.is_wrapper(function) or not _answers_for_itself(run, function)
    if function.is_literal:  # one that loops over other things would only crowd out the paths
        return bool(function.results) or reach.is_small(function) or _calls_a_value(function)
    if any(map(reach.touches_state, (f for each in arguments for f in closures.literals_in(each)))):
        return True
    if any(map(_is_function_on_stack, arguments)):
        return True
    if run.precision.asides > 0 and run.context.program.once(
        asides.may_be_followed_with_care, function
    ):
        return True
    if not asides.may_be_followed(function):
        return False
    if run.context.program.once(_gives_lua_object, function):
        return True
    if not run.precision.is_sliced and run.context.program.once(_may_give_address, function):
        return True
    return run.precision.asides > 0 and (reach.is_small(function) or _may_be_exit(function))


def _is_function_on_stack(value: Value) -> bool:
    """A method of a state, or a helper. A callback is only being registered."""
    if isinstance(value, Closure):
        return not states.returns_int(value.function) and reach.touches_state(value.function)
    return isinstance(value, Part) and value.is_a(METHOD)


def _answers_for_itself(run: Run, function: Function) -> bool:
    """A large function that calls Lua is checked on its own, so only a taker needs to follow it."""
    if (
        function.is_literal
        or run.precision.follows_all
        or not reach.has_effect(function, *CALLS_LUA)
    ):
        return not (
            function.is_literal
            or run.precision.follows_all
            or reach.moves_stack(function)
            or _gives_state(function)
        )
    root = run.frames[0].function
    return run.own is not None or not (_gives_state(function) or reach.has_effect(root, *_TAKES))


def _gives_state(function: Function) -> bool:
    return any(states.holds_state(inference.of_variable(each)) for each in function.results[:1])


def _calls_a_value(function: Function) -> bool:
    return any(target_of(call).kind == "value" for call in reach.calls_in(function))


def _may_be_exit(function: Function) -> bool:
    return not function.results and reach.may_not_return(function)


def _may_give_address(function: Function) -> bool:
    """Of a field or an element, which may be changed through it."""
    return reach.is_small(function) and any(map(pointers.is_to_plain_value, function.results))


def _gives_lua_object(function: Function) -> bool:
    """A value that may be Go's nil, the settings of a call, or something that holds a state."""
    of = inference.of_variable(function.results[0]) if function.results else None
    if of is None or states.is_lua_value(of) or of.qualified == PARAMETERS:
        return of is not None and (len(function.results) == 1 or of.qualified == PARAMETERS)
    return reach.is_small(function) and states.path_to_state(of) is not None


def matters_at_exit(
    run: Run, call: Call, state: State, callee: Value, arguments: list[Value]
) -> bool:
    """Whether a deferred call is worth keeping until the function returns."""
    target = target_of(call)
    callee = state.follow(callee, target.path)
    if isinstance(callee, Closure) and callee.function.is_literal:
        literal = callee.function
        try:
            assigned = run.context.once(closures.assigned_outside, literal)
            sets_result = not assigned.isdisjoint(run.frame.function.results)
            return (
                sets_result
                or reach.body_of(literal).recovers
                or reach.touches_state(literal)
                or _calls_a_value(literal)
            )
        except UndecidedError:
            return False
    if target.kind == "model":
        return target.model.effect in _TRACED
    if isinstance(callee, Closure) or _method_of_state(run, call, target, state, callee):
        return True
    functions = target.functions
    if any(
        reach.touches_state(each) or (reach.is_small(each) and reach.recovers(each))
        for each in functions
    ):
        return True
    return bool(_states_given(run, call, target, state, callee, arguments))
