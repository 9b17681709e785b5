"""Runs calls: of the API, of helpers in sight, and of code out of sight."""

from typing import TYPE_CHECKING

from pushcheck.analysis import lexical, loops, targets, unseen
from pushcheck.analysis.access import Access
from pushcheck.analysis.api import FIRST_PSEUDO_INDEX, INERT, METHODS, BoundMethod
from pushcheck.analysis.effects import Returns, Use
from pushcheck.analysis.faults import TooCoarseError
from pushcheck.analysis.helpers import Helpers
from pushcheck.analysis.stack import Slots, new_state
from pushcheck.analysis.state import State
from pushcheck.analysis.targets import Target
from pushcheck.analysis.values import (
    TYPE,
    Closure,
    Symbol,
    Value,
    not_nil,
    of_type,
    part,
)
from pushcheck.go import types
from pushcheck.go.ir import Assign, Call, Imported, Loop
from pushcheck.go.scope import Function, Variable

if TYPE_CHECKING:
    from pushcheck.analysis.machine import Machine


Carried = list[tuple[Value, tuple[str, ...]]]  # operands, each with the path to its state


class Calls:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._context = machine.context
        self._helpers = Helpers(machine)
        self._literals = machine.literals

    def operands(self, call: Call, state: State) -> Returns:
        """The receiver or the function value, and then the arguments."""
        callee = 0 if isinstance(call.callee, Imported) else call.callee
        return self._machine.values.each((callee, *call.arguments), state)

    def call(self, call: Call, state: State) -> Returns:
        return [
            outcome
            for after, (callee, *arguments) in self.operands(call, state)
            for outcome in self.invoke(call, after, callee, arguments)
        ]

    def matters(self, call: Call, state: State, callee: Value, arguments: list[Value]) -> bool:
        """Whether a deferred call is worth keeping until the function returns."""
        if isinstance(callee, Closure) and callee.function.is_literal:
            return self._literals.matters_at_exit(callee.function, state)
        target = self._context.once(targets.resolve, call)
        if target.kind == "state":
            return call.name not in INERT
        is_known = isinstance(callee, Closure) or self._bound_method(call, state, callee)
        return bool(is_known or self._carried(call, state, callee, arguments))

    def invoke(self, call: Call, state: State, callee: Value, arguments: list[Value]) -> Returns:
        target = self._context.once(targets.resolve, call)
        callee = state.follow(callee, target.path)
        match target.kind:
            case "state":
                return Use(self._machine, state, callee, call, arguments).run()
            case "table":
                return self._table_method(call, state, callee, arguments)
            case "opener":
                return self._opener(call, state, arguments)
            case "new_state":
                return [(state, [new_state()])]
            case "pseudo_index":
                return [(state, [FIRST_PSEUDO_INDEX])]
            case "conversion":
                return [(state, arguments[:1])]
            case "lua_value":
                is_constant = call.name == "LString" and isinstance(arguments[0], bytes)
                return [(state, arguments if is_constant else [of_type(call.name.encode())])]
            case "wrapped_error":
                return unseen.first_error(
                    arguments if call.name == "Join" else arguments[:1], state
                )
            case "error":
                return [(state, [not_nil()])]
            case "exit":
                self._machine.panic(state, call.site)
                return []
        if bound := self._bound_method(call, state, callee):
            return Use(self._machine, state, *bound, arguments).run()
        if call.name == "recover" and call.callee is None:
            was_panicking, state.is_panicking = state.is_panicking, False
            return [(state, [not_nil() if was_panicking else 0])]
        if call.name == "Type" and call.operand and not arguments:
            return [(state, [part(callee, TYPE)])]
        return self._other(call, target, state, callee, arguments)

    def _bound_method(self, call: Call, state: State, callee: Value) -> tuple[Value, Call] | None:
        """For a state's method that is called as a value, or through an interface."""
        if not isinstance(callee, Symbol):
            return None
        if callee.whole and isinstance(callee.key, BoundMethod):
            return callee.whole, self._context.once(_renamed, call, callee.key.name)
        is_state = callee is self._machine.callback_state or callee in state.stacks
        if not (is_state and call.name in METHODS):
            return None
        is_opaque = self._context.once(targets.resolve, call).kind in ("interface", "unseen")
        return (callee, call) if is_opaque else None

    def _other(
        self, call: Call, target: Target, state: State, callee: Value, arguments: list[Value]
    ) -> Returns:
        if (
            target.kind == "value"
            and self._machine.precision.is_narrow
            and not isinstance(callee, Closure)
        ):
            raise TooCoarseError
        is_dynamic = target.kind == "value" or (
            target.kind == "interface" and not self._machine.summarises
        )
        if is_dynamic and isinstance(call.callee, Variable):
            self._machine.note_join(state, callee)
        effect = self._context.effects.get(target.name)
        is_harmless = target.kind == "harmless" and not effect
        carried = [] if is_harmless else self._carried(call, state, callee, arguments, target)
        if not is_harmless and call.is_statement and (key := self._state_behind(call, callee)):
            state.stacks[key] = state.stack(key).with_unseen(call)
        if effect and (carried or effect.raises):
            receiver = state.follow(*carried[0]) if carried else Symbol()
            return self._helpers.declared(effect, call, state, receiver)
        closures = self._callees(call, target, state, callee, carried)
        if closures and self._literals.is_busy_elsewhere(closures[0].function, state):
            self._literals.let_escape(closures, state)
            return [(state, [])]
        if closures and self._is_worth_following(closures[0].function, carried, arguments):
            outcomes = self._helpers.follow(call, closures, state, arguments)
            if outcomes is not None:
                return outcomes
            if self._machine.precision.is_narrow:
                raise TooCoarseError
        elif closures or target.kind != "value":
            carried = [(value, path) for value, path in carried if not path]
            unseen.forget_fields(self._context, closures, state)
        elif (own := self._machine.callback_state) and self._may_be_stored_literal(call):
            carried.append((own, ()))
        return self._unseen(call, state, callee, arguments, carried)

    def _may_be_stored_literal(self, call: Call) -> bool:
        """Whether a function value may be a literal of this function that has its state."""
        function = self._machine.frame.function
        is_value = call.callee is not None and not call.operand
        return is_value and lexical.has_pushing_literal(function)

    def _callees(
        self, call: Call, target: Target, state: State, callee: Value, carried: Carried
    ) -> list[Closure]:
        functions = target.functions
        if target.kind == "value" and isinstance(call.callee, Imported):
            callee = self._machine.values.evaluate(call.callee, state)[0][1]
        if target.kind == "value" and isinstance(callee, Closure):
            return [callee]
        if target.kind == "value" and carried:
            functions = self._context.once(targets.possible_values, call)
        if target.kind == "interface":
            built = callee.built_as if isinstance(callee, Symbol) else None
            exact = types.member(types.written(*built), call.name) if built else None
            if exact and exact.methods:
                return [
                    Closure(method, state.follow(callee, exact.path)) for method in exact.methods
                ]
            if any(not path for _, path in carried):
                functions = self._context.once(targets.implementations, call)
        return [Closure(function, callee if function.receiver else None) for function in functions]

    def _carried(
        self,
        call: Call,
        state: State,
        callee: Value,
        arguments: list[Value],
        target: Target | None = None,
    ) -> Carried:
        carried: Carried = []
        for position, value in enumerate((callee if call.operand else 0, *arguments), -1):
            if not isinstance(value, Symbol):
                continue
            if value.whole and isinstance(value.key, BoundMethod):
                carried.append((value.whole, ()))
            path = self._held_state(value, state)
            if path is None and not (self._machine.precision.is_narrow and value.born):
                path = self._context.once(targets.carried_state, call, position)
            elif path is None and value.fields:
                raise TooCoarseError
            if path and position < 0 and target:  # the receiver is already that far along
                is_on_the_way = path[: len(target.path)] == target.path
                path = path[len(target.path) :] if is_on_the_way else None
            if path is not None:
                carried.append((value, path))
        return carried

    def _held_state(self, value: Symbol, state: State) -> tuple[str, ...] | None:
        """The path to a state that it is or was made with, whatever the types say."""
        if value in state.stacks:
            return ()
        own = self._machine.callback_state
        return next(((str(k),) for k, held in (value.fields or {}).items() if held is own), None)

    def _is_worth_following(
        self, function: Function, carried: Carried, arguments: list[Value]
    ) -> bool:
        if function.is_literal or any(not path for _, path in carried):
            return True
        once, precision = self._context.once, self._machine.precision
        if any(
            self._context.program.once(lexical.reaches_state, function, path[0])
            for _, path in carried
        ):
            return True
        literals = (value.function for value in arguments if isinstance(value, Closure))
        if lexical.moves_a_stack(function) or any(map(lexical.moves_a_stack, literals)):
            return True
        if once(targets.makes_state, function) or targets.makes_parameters(function):
            return True
        return precision.asides > 0 and once(targets.is_informative, function)

    def _unseen(
        self, call: Call, state: State, callee: Value, arguments: list[Value], carried: Carried
    ) -> Returns:
        target = self._context.once(targets.resolve, call)
        if target.kind != "harmless" and unseen.never_returns(call, state, arguments):
            return []
        for value, path in carried:
            access = Access(
                self._machine, state, state.follow(value, path), self._machine.act(call)
            )
            # What it may leave below the results, the VM discards.
            is_below = not access.stack.slots and unseen.makes_lua_value(call)
            stack = access.stack.with_unseen(call, exposes=not is_below)
            if stack.last_call and (call.is_statement or target.kind == "value"):
                stack = stack._replace(is_released=True)
            access.stack = stack
        operands, learns = [callee, *arguments], self._machine.precision.width > 1
        if known := unseen.outcomes(self._context, call, target.name, state, operands, learns):
            return known
        result = unseen.result(self._context, call, state, operands, learns)
        result.had_state = bool(carried)
        self._literals.let_escape(arguments, state, call)
        return [(state, [result])]

    def _state_behind(self, call: Call, value: Value) -> Symbol | None:
        """An object of unknown type may be the state, and one looked up by it may keep it."""
        own = self._machine.callback_state
        if call.name == "Push" and call.operand and call.arguments and not call.receiver_type:
            return own
        while own and isinstance(value, Symbol) and value.whole:
            if value.key == ("[]", own):
                return own
            value = value.whole
        return None

    def _opener(self, call: Call, state: State, arguments: list[Value]) -> Returns:
        act = self._machine.act(call)
        access = Access(self._machine, state, arguments[0], act)
        access.add(Slots(1, "push", act, not_nil(), reader=act))  # it is called for its globals
        return [(state, [1])]

    def _table_method(
        self, call: Call, state: State, table: Value, arguments: list[Value]
    ) -> Returns:
        registry = self._machine.registry
        match call.name, arguments:
            case "ForEach", [visit]:
                registry.read_all(table)
                return self.repeat(call, state, visit)
            case "RawGet" | "RawGetString", [name]:
                return [(state, [registry.get(state, table, name)])]
            case "RawSet" | "RawSetString", [name, value]:
                registry.set(state, table, name, value, self._machine.act(call))
        self._literals.let_escape(arguments, state, call)
        return [(state, [])]

    def repeat(self, call: Call, state: State, visit: Value) -> Returns:
        """Calls a function any number of times."""
        if not isinstance(visit, Closure):
            return [(state, [])]
        function = self._context.once(_visitor, call)
        state.variables[function] = visit
        loop = self._context.once(_visits, call, function)
        return [(after, []) for after in loops.run(self._machine, loop, state)]


def _renamed(_: object, call: Call, name: str) -> Call:
    return Call(call.site, name, call.callee, None, call.arguments, call.argument_nodes)


def _visitor(_: object, call: Call) -> Variable:
    return Variable("", call.site.scope)


def _visits(_: object, call: Call, visitor: Variable) -> Loop:
    nodes = call.argument_nodes[-1:] * 2
    visit = Call(call.site, "", visitor, None, (None, None), nodes)
    return Loop(None, [Assign((), (visit,))], call.site)
