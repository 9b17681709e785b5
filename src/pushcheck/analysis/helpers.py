"""Follows a call into a function that is in sight."""

from typing import TYPE_CHECKING

from pushcheck.analysis import lexical
from pushcheck.analysis.access import Access
from pushcheck.analysis.api import BoundMethod, is_lvalue, returns_int
from pushcheck.analysis.effects import Returns
from pushcheck.analysis.faults import TooCoarseError, UndecidedError
from pushcheck.analysis.instances import instantiate
from pushcheck.analysis.stack import Slots
from pushcheck.analysis.state import Precision, State
from pushcheck.analysis.values import Closure, Symbol, Value, clock, of_type, symbols_in
from pushcheck.go import types
from pushcheck.go.ir import Call, Nil, Operation
from pushcheck.go.scope import Function, Variable
from pushcheck.model import HelperEffect

if TYPE_CHECKING:
    from pushcheck.analysis.machine import Machine

Lent = dict[Symbol, tuple[Variable, Value]]  # by the pointer to each

_LITERAL_TYPES = {"int_literal": "int", "float_literal": "float64", "true": "bool", "false": "bool"}
_BASIC_TYPES = types.BUILT_IN_TYPES - {"any", "error", "comparable", "byte", "rune"}
_MOST_FRAMES = 32
_LARGE = 4000  # bytes; far from the function under analysis, such a helper is not worth running


class Helpers:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine

    def follow(
        self, call: Call, closures: list[Closure], state: State, arguments: list[Value]
    ) -> Returns | None:
        """The outcomes of calling any one of these. None if one cannot be followed."""
        if self._only_registers(call, arguments):
            return [(state, [])]
        outcomes: Returns = []
        for closure in closures:
            returns = self._follow(call, closure, state.copy(), arguments)
            if returns is None:
                return None
            outcomes += returns
        if len(outcomes) > 1 and _returns_pointer(closures[0].function) and call.is_statement:
            outcomes = _without_giving_up(call, state, outcomes)
        if len(outcomes) > 1:
            _blur_guesses(outcomes, arguments, has_rivals=len(closures) > 1)
        return outcomes

    def _follow(
        self, call: Call, closure: Closure, state: State, arguments: list[Value]
    ) -> Returns | None:
        machine, function = self._machine, closure.function
        inputs = _inputs(call, closure, arguments)
        if machine.precision.is_narrow and Nil.NIL in inputs:
            raise TooCoarseError
        if b".(type)" in function.source:
            _show_types(call, function, inputs)
        if lent := _lent_variables(call, function, inputs):
            return self._inline_with_pointers(call, function, state, inputs, lent)
        is_special = self._depends_on_caller(function, inputs, state)
        is_special = is_special or self._hands_over_function(inputs)
        try:
            if not (function.is_literal or is_special):
                summary = machine.context.summaries.of(function, self._precision_for(function))
                if isinstance(summary, HelperEffect):  # it is recursive, and this is the guess
                    own = machine.lua.own_state(function)
                    holder = inputs[function.inputs.index(own[0])] if own else Symbol()
                    return self.declared(
                        summary, call, state, state.follow(holder, own[1] if own else ())
                    )
                if summary:
                    return instantiate(machine, summary, call, state, inputs)
            machine.context.body(function, machine.precision.is_narrow)
        except UndecidedError:
            return None
        return self._inline(call, function, state, inputs)

    def _inline_with_pointers(
        self, call: Call, function: Function, state: State, inputs: list[Value], lent: Lent
    ) -> Returns | None:
        for pointer, (variable, value) in lent.items():
            present = state.variables.get(variable, value)  # a deferred call comes much later
            state.heap[pointer.cell("*")] = value if present is pointer.part("*") else present
            variable.counts = True
        outcomes = self._inline(call, function, state, inputs)
        for after, _ in outcomes or ():
            for pointer, (variable, _) in lent.items():
                after.variables[variable] = after.heap.pop(pointer.cell("*"))
        return outcomes

    def _depends_on_caller(self, function: Function, inputs: list[Value], state: State) -> bool:
        """Whether it is given Go's nil, an index from the top, or the state as something else."""
        symbols = [value for value in inputs if isinstance(value, Symbol)]
        if not self._machine.lua.own_state(function):
            own = self._machine.callback_state
            for symbol in symbols:
                is_state = symbol is own or symbol in state.stacks
                if is_state or (own and own in (symbol.fields or {}).values()):
                    return True
        if any(isinstance(symbol.key, BoundMethod) for symbol in symbols):
            return True
        return any(value is Nil.NIL or (type(value) is int and value < 0) for value in inputs)

    def _hands_over_function(self, inputs: list[Value]) -> bool:
        """Whether an argument is or holds a function that a summary must not take for unknown."""
        machine = self._machine
        for value in inputs:
            held = (value.fields or {}).values() if isinstance(value, Symbol) else [value]
            for function in [each.function for each in held if isinstance(each, Closure)]:
                if not machine.lua.own_state(function):
                    is_run = isinstance(value, Closure) and machine.callback_state
                    if is_run or lexical.moves_a_stack(function):
                        return True
                # Outside a callback, a callback that is handed over is only being registered.
                elif (
                    machine.callback_state or not returns_int(function) or self._may_repeat(inputs)
                ):
                    return True
        return False

    def _only_registers(self, call: Call, arguments: list[Value]) -> bool:
        """Whether a search for repeated names has met a callback being given another name."""
        machine = self._machine
        if not (machine.precision.names and call.is_statement) or machine.callback_state:
            return False
        last = arguments[-1] if arguments else None
        is_callback = isinstance(last, Closure) and machine.lua.has_callback_signature(
            last.function
        )
        return is_callback and not self._may_repeat(arguments)

    def _may_repeat(self, inputs: list[Value]) -> bool:
        repeated = self._machine.precision.names
        names = [value for value in inputs if isinstance(value, bytes)]
        return not repeated.isdisjoint(names) if names else bool(repeated)

    def _precision_for(self, function: Function) -> Precision:
        precision = self._machine.precision
        if precision.asides and not self._machine.lua.own_state(function):
            return precision._replace(asides=precision.asides - 1, width=4)
        return precision

    def _inline(
        self, call: Call, function: Function, state: State, inputs: list[Value]
    ) -> Returns | None:
        machine = self._machine
        if machine.is_running(function):
            if not lexical.moves_a_stack(function):
                return [(state, [])]
            # Only a constant that counts down shows where the recursion ends.
            parameters = zip(function.inputs, inputs, strict=False)
            if not any(isinstance(v, int) and v != state.variables.get(p) for p, v in parameters):
                return None
        is_remote = len(machine.frames) > 2 and not function.is_literal
        if len(machine.frames) >= _MOST_FRAMES or (is_remote and len(function.source) > _LARGE):
            return None
        before, start = state.variables.copy(), clock()
        exits = machine.run(function, call, state, inputs)
        results = [value for each in exits for value in each.results(function)]
        keeps_locals = any(map(_is_or_holds_function, results))
        for after, _ in exits:
            for variable in list(after.variables):
                if variable not in before and not keeps_locals and variable not in function.results:
                    del after.variables[variable]
        outcomes: Returns = []
        for after in machine.join([each.state for each in exits], start):
            values = [after.variables.pop(result, 0) for result in function.results]
            outcomes.append((after, [0 if value is Nil.NIL else value for value in values]))
            after.variables.update(
                (v, x) for v, x in before.items() if v.scope.function is function
            )
        return outcomes

    def declared(self, effect: HelperEffect, call: Call, state: State, receiver: Value) -> Returns:
        if effect.raises:
            return []
        result: Value = Symbol()
        if effect != HelperEffect():
            act = self._machine.act(call)
            access = Access(self._machine, state, receiver, act)
            if effect.pops and not access.drop(effect.pops):
                return []
            for _ in range(effect.pushes):
                access.add(Slots(1, "push", act))
            if effect.returns_count and not effect.pushes:
                result = Symbol("n", lowest=0)
                access.add(Slots(result, "push", act))
            elif effect.returns_count:
                result = effect.pushes
        return [(state, [result])]


def _inputs(call: Call, closure: Closure, arguments: list[Value]) -> list[Value]:
    function = closure.function
    count = len(function.parameters)
    if function.is_variadic and not call.spreads:
        is_forwarded = (
            len(arguments) == 1 < count and call.argument_nodes[0].type == "call_expression"
        )
        arguments = [
            *arguments[: count - 1],
            Symbol() if is_forwarded else len(arguments) - count + 1,
        ]
    values = [*([closure.receiver] if function.receiver else []), *arguments]
    inputs = [Symbol() if value is None else value for value in values]
    inputs += [Symbol() for _ in range(len(function.inputs) - len(inputs))]
    return [
        0 if value is Nil.NIL and not is_lvalue(variable) else value
        for variable, value in zip(function.inputs, inputs, strict=False)
    ]


def _lent_variables(call: Call, function: Function, inputs: list[Value]) -> Lent:
    """The arguments like `&n`, where the helper can keep no pointer to the variable."""
    parameters = zip(
        function.parameters, inputs[bool(function.receiver) :], call.arguments, strict=False
    )
    return {
        value: value.points_to
        for parameter, value, argument in parameters
        if isinstance(argument, Operation) and isinstance(value, Symbol) and value.points_to
        if types.kind_of(types.type_of_variable(parameter)) in ("int", "bool")
        if lexical.only_dereferences(function, parameter)
    }


def _show_types(call: Call, function: Function, inputs: list[Value]) -> None:
    """An argument that becomes an interface value keeps its type, for a type switch to find."""
    first = len(function.inputs) - len(function.parameters)
    for position, parameter in enumerate(function.parameters[: len(call.arguments)]):
        if types.kind_of(types.type_of_variable(parameter)) in ("any", "interface_type"):
            given, node = types.type_of(*call.argument(position)), call.argument_nodes[position]
            name = given.name if given else _LITERAL_TYPES.get(node.type, "")
            if name in _BASIC_TYPES:
                inputs[first + position] = of_type(name.encode())
            elif node.type == "binary_expression":  # its value says nothing of its type
                inputs[first + position] = Symbol()


def _is_or_holds_function(value: Value) -> bool:
    if isinstance(value, Symbol) and value.fields:
        return any(isinstance(field, Closure) for field in value.fields.values())
    return isinstance(value, Closure)


def _blur_guesses(outcomes: Returns, arguments: list[Value], *, has_rivals: bool) -> None:
    """Where outcomes differ on the stack, results that are not known must go with that somehow."""
    tops = [
        {key: stack.top for key, stack in state.stacks.items() if stack.own}
        for state, _ in outcomes
    ]
    if all(top == tops[0] for top in tops):
        return
    pointees = [(v.fields or {}).get("*") for v in arguments if isinstance(v, Symbol)]
    for state, results in outcomes:
        guesses = [s for s in symbols_in(tuple(results)) if s.made_by]
        state.blurred = state.blurred.union(guesses, symbols_in(tuple(pointees)))
        if has_rivals:
            state.doubt()


def _returns_pointer(function: Function) -> bool:
    written = [result.type_node for result in function.results]
    return len(written) == 1 and written[0] is not None and written[0].type == "pointer_type"


def _without_giving_up(call: Call, before: State, outcomes: Returns) -> Returns:
    """Whoever ignores the object that a helper pushes and returns takes it that there is one."""

    def pushes(state: State) -> bool:
        return any(stack.top != before.stack(key).top for key, stack in state.stacks.items())

    kept = [(state, results) for state, results in outcomes if pushes(state)]
    gave_up = [results for state, results in outcomes if not pushes(state)]
    if not (kept and gave_up) or any(results != [0] for results in gave_up):
        return outcomes
    for state, _ in kept:
        state.assumption = f"assumes that {call.name} does not give up and return nil"
    return kept
