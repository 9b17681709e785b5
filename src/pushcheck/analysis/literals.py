"""Function literals that are not simply called: deferred, stored, or handed to other code."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pushcheck.analysis import lexical
from pushcheck.analysis.faults import TooCoarseError, UndecidedError
from pushcheck.analysis.state import State
from pushcheck.analysis.values import Closure, Symbol, Value, blurred, clock
from pushcheck.go import types
from pushcheck.go.ir import Call
from pushcheck.go.scope import Function, Variable

if TYPE_CHECKING:
    from pushcheck.analysis.machine import Machine


class Literals:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._tried: set[Function] = set()

    def matters_at_exit(self, literal: Function, state: State) -> bool:
        assigned = lexical.assigned_names(literal.source)
        sets_result = any(each.name in assigned for each in self._machine.frame.function.results)
        return sets_result or lexical.recovers(literal) or self._may_use_state(literal, state)

    def is_busy_elsewhere(self, function: Function, state: State) -> bool:
        """A closure that loops over other things would only crowd out the paths that matter."""
        is_busy = function.is_literal and not function.results and b"\nfor " in function.source
        return is_busy and not (
            self._machine.lua.own_state(function)
            or self._may_use_state(function, state)
            or _calls_closure(function, state)
        )

    def let_escape(self, values: Sequence[Value], state: State, call: Call | None = None) -> None:
        """Code that is not followed may call these literals, at any time or never."""
        for value in values:
            if isinstance(value, Closure) and value.function.is_literal:
                self._escape(value.function, state, call)

    def _escape(self, literal: Function, state: State, call: Call | None) -> None:
        machine = self._machine
        if not machine.precision.is_narrow:
            outer = [v for v in state.variables if v.name and not literal.scope.encloses(v.scope)]
            assigned = (
                machine.context.program.once(lexical.assigned_names, literal.source)
                if outer
                else set()
            )
            for variable in outer:
                if variable.name in assigned and not machine.lua.is_state_variable(variable):
                    state.variables[variable] = blurred()
        if machine.lua.own_state(literal) or literal in self._tried:
            return
        if call is None and not machine.precision.is_narrow:
            return  # it is only stored
        passed = lexical.passed_names(literal.source)
        if not (lexical.moves_a_stack(literal) or self._states_named(passed, state)):
            return
        if call and not (machine.callback_state or machine.summarises):  # no count is at stake
            cleans_up = lexical.takes_from_top(literal.source) and call.name == "Cleanup"
            for key, stack in state.stacks.items():
                state.stacks[key] = stack.with_unseen(call)._replace(
                    is_released=stack.is_released or cleans_up
                )
            return
        self._tried.add(literal)
        moved = self._stacks_moved_by(literal, state)
        self._tried.remove(literal)
        if moved and machine.precision.is_narrow:
            raise TooCoarseError
        for key, calls in moved.items() if call else ():
            state.stacks[key] = state.stack(key).with_unseen(*calls or [call])

    def _stacks_moved_by(self, literal: Function, state: State) -> dict[Symbol, tuple[Call, ...]]:
        """The stacks that a literal may push on or pop, or else the code out of sight that may."""
        start = clock()
        try:
            exits = self._machine.run_aside(literal, state, [Symbol() for _ in literal.inputs])
        except UndecidedError:
            return dict.fromkeys(state.stacks, ())
        moved: dict[Symbol, tuple[Call, ...]] = {}
        for after, _ in exits:
            for key, stack in after.stacks.items():
                before = state.stack(key)
                added = stack.slots[len(before.slots) :]
                is_scratch = bool(added) and all(slots.reader for slots in added)
                if key.born < start and stack.top != before.top and not is_scratch:
                    moved[key] = ()
                elif key.born < start and stack.unseen != before.unseen:
                    moved.setdefault(key, stack.unseen)
        return moved

    def _may_use_state(self, literal: Function, state: State) -> bool:
        words = lexical.words(literal)
        if lexical.moves_a_stack(literal) or b"Close" in words:
            return True
        return any(
            not path or path[0].encode() in words or lexical.hands_on(literal, variable)
            for variable, path in self._states_named(words, state).items()
        )

    def _states_named(self, names: set[bytes], state: State) -> dict[Variable, tuple[str, ...]]:
        """The variables of these names that hold a state, each with the path to it."""
        named = (variable for variable in state.variables if variable.name.encode() in names)
        paths = {v: self._machine.lua.path_to_state(types.type_of_variable(v)) for v in named}
        return {variable: path for variable, path in paths.items() if path is not None}


def _calls_closure(literal: Function, state: State) -> bool:
    called = lexical.called_names(literal.source)
    return any(variable.name.encode() in called for variable in (*state.variables, *literal.inputs))
