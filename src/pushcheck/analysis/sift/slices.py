"""Picks the statements of a function that can bear on a stack, so that a run may skip the rest.

A run over such a slice can only prove a function right. It has every path that the whole has,
and it gives up as soon as it needs a value that was left out.
"""

import re
from bisect import bisect_left, insort
from functools import lru_cache

from pushcheck.analysis import states
from pushcheck.analysis.models.catalog import MOVES, READS, REGISTERS, with_effect
from pushcheck.analysis.sift import words
from pushcheck.analysis.sift.excerpts import excerpt_of
from pushcheck.analysis.targets import target_of
from pushcheck.files import declarations
from pushcheck.go import inference, statements, types, walk
from pushcheck.go.errors import DamagedError, TooDeepError
from pushcheck.go.focus import Focus
from pushcheck.go.ir import Body, Call, Expression, Operation
from pushcheck.go.scope import Function, Scope, Variable
from pushcheck.go.syntax import Node

_ERROR_TEXTS = frozenset({b"Error", b"Sprintf"})  # they may give the text of an error
_JUMPS = frozenset(
    b"return break continue goto defer fallthrough panic recover".split()
    + b"Exit FailNow Fatal Fatalf Fatalln Skip Skipf SkipNow".split()
)
_ONLY_FOR_RUNS = _JUMPS | _ERROR_TEXTS
_ON_STACK = frozenset(name.encode() for name in with_effect(*MOVES, *READS))
_API = _ON_STACK | {
    name.encode() for name in with_effect(*REGISTERS, "new_state", "open_library", "close")
}
_PLAIN_RESULTS = frozenset(
    {"string", "int", "int64", "bool", "error", "*lua.LTable", "lua.LNumber"}
)
_ASKS_CONTEXT = b".Context()"  # a common use of a state that has nothing to do with its stack
_RAISE = re.compile(rb"(\w++)\.(?:%s)\(" % "|".join(sorted(with_effect("exit"))).encode())
_POINTER = re.compile(rb"\*(?:\w++\.)?\Z")
_PUSHED = re.compile(rb"\.Push\(([a-z]\w*+)\)")
_INDEX = re.compile(rb"\.(?:Get|Pop|(?:Check|Opt|To)\w++)\(-?([a-z]\w*+)[ ,)+-]")


@lru_cache(maxsize=1)
def may_use_state(function: Function) -> bool:
    """False only if it neither touches a state nor hands one on."""
    return not function.file.program.sifts or words.may_use_state(function)


def slice_of(function: Function) -> Body | None:
    """None if it cannot be lowered, or if a deferred call may change the count that it returns."""
    found = excerpt_of(function).words
    is_named = b"defer" in found and any(each.name for each in function.results[:1])
    if is_named and states.result_names(function)[0] == "int":
        return None
    return _lowered(function, found)


def calls_of(function: Function) -> Body | None:
    """Code that has every call which touches a state. Without jumps, it cannot be run."""
    return function.file.program.once(_calls_of, function)


def _calls_of(function: Function) -> Body | None:
    found = excerpt_of(function).words
    if _ON_STACK.isdisjoint(found):
        return _lowered(function, found - _ONLY_FOR_RUNS)
    return function.file.program.once(slice_of, function)  # which a run is likely to need


def _lowered(function: Function, found: set[bytes]) -> Body | None:
    try:
        return statements.lower(function, _Slice(function, found))
    except DamagedError, TooDeepError:
        return None


def follows(variable: Variable) -> bool:
    """Whether a slice has every statement that mentions it."""
    of = inference.of_variable(variable)
    if of is None or states.is_state(of):
        return of is not None
    return types.kind_of(of) == "func" or of.qualified == "lua.LFunction" or states.holds_state(of)


class _Slice(Focus):
    """Covers the syntax that holds a mark: a jump, a state, or a name that may lead to one."""

    def __init__(self, function: Function, found: set[bytes]) -> None:
        """`found` has the words of the function that may be marked."""
        self._function = function
        self._excerpt = excerpt_of(function)
        self._spaced = b" %s " % self._excerpt.code.translate(declarations.ONLY_WORDS)
        self._marks = [1 << 62]
        self._marked: set[bytes] = set()
        self._declared: set[Variable] = set()
        self._may_go_on = not found.isdisjoint((b"defer", b"goto"))  # after an error
        self._assigned: set[bytes] = set()  # may name variables that change out of the slice
        self._addressed = set(self._excerpt.addressed())
        self._operands = _operands(self._excerpt.code)
        self._note_assignments()
        given = *function.parameters, *words.variables_around(function, found)
        carriers = {each.name.encode() for each in given if each.name and follows(each)}
        rest = found - carriers - _API - _ONLY_FOR_RUNS
        for word in (found - rest) | words.leading_to_state(function.file, rest):
            self._mark(word)
        if (receiver := function.receiver) and follows(receiver):
            self._mark_where_handed_on(receiver, found)
        for at in _embedded_states(self._excerpt.code):
            insort(self._marks, function.start + at)

    def _mark_where_handed_on(self, receiver: Variable, found: set[bytes]) -> None:
        """The methods of a holder are marked by their own names."""
        if states.is_state_variable(receiver):
            self._mark(receiver.name.encode())
            return
        fields = types.fields(inference.of_variable(receiver)).items()
        used = ((name, each) for name, each in fields if name.encode() in found)
        holders = [name for name, each in used if _is_holder(each)]
        for name in (receiver.name, *holders):
            self._mark_unless_before(name.encode(), b".")

    def _note_assignments(self) -> None:
        """Those to the operands of the API are covered, as a run cannot do without them."""
        for each in self._excerpt.assignments(with_declarations=bool(self._operands)):
            if not self._operands.isdisjoint(each.targets):
                insort(self._marks, self._function.start + each.sign)
                insort(self._marks, self._function.start + each.value)
            if not each.declares:
                self._assigned |= each.targets
        self._assigned |= self._addressed
        self._operands -= self._addressed

    def _mark(self, word: bytes) -> None:
        if word not in self._marked:
            self._marked.add(word)
            self._mark_unless_before(word, _ASKS_CONTEXT)

    def _mark_unless_before(self, word: bytes, text: bytes) -> None:
        code, spaced, at = self._excerpt.code, b" %s " % word, -1
        while word and (at := self._spaced.find(spaced, at + 1)) >= 0:
            if not code.startswith(text, at + len(word)):
                insort(self._marks, self._function.start + at)

    def covers(self, node: Node) -> bool:
        return self._marks[bisect_left(self._marks, node.start_byte)] < node.end_byte

    def is_dead_end(self, statement: Node, scope: Scope) -> bool:
        """It raises a Lua error. Most `if` statements of a callback do only that."""
        code, start = self._excerpt.code, self._function.start
        raised = _RAISE.match(code, statement.start_byte - start)
        if not raised or self._may_go_on:
            return False
        arguments = declarations.words(code[raised.end() : statement.end_byte - start])
        state = scope.local(raised[1].decode(), statement.start_byte)
        is_state = isinstance(state, Variable) and states.is_state_variable(state)
        return is_state and self._marked & arguments <= _ERROR_TEXTS

    def tracks(self, variable: Variable) -> bool:
        word = variable.name.encode()
        if word in self._addressed and not follows(variable):  # a store need not name it
            return False
        if word not in self._marked:
            # A call that is left out may change a package variable again.
            if word in self._assigned and (variable.is_global or word not in self._operands):
                return False
            if not all(map(self.covers, variable.later_values)):
                return False
        is_local = variable.scope.function is self._function and variable.kind != "parameter"
        return not is_local or variable in self._declared

    def is_unassigned(self, variable: Variable) -> bool:
        return not (variable.name.encode() in self._assigned or variable.later_values)

    def declare(self, variable: Variable, value: Expression) -> None:
        self._declared.add(variable)
        if isinstance(value, Call) and target_of(value).model.result in _PLAIN_RESULTS:
            return
        if follows(variable) or _may_be_function(variable, value):
            self._mark(variable.name.encode())


def _may_be_function(variable: Variable, value: Expression) -> bool:
    """Though its type does not say so: a method out of sight, or any Lua value."""
    of, value = inference.of_variable(variable), walk.unconverted(value)
    if not isinstance(value, Call):
        return of is None and isinstance(value, Operation) and value.operator == "field"
    called, is_any_value = target_of(value), of is not None and of.qualified == "lua.LValue"
    is_wrapped = called.model.effect in ("wrap_value", "wrap_function")
    return is_wrapped or (is_any_value and bool(called.functions))


def _is_holder(field: types.Field) -> bool:
    return words.may_name_holder(field.written) and states.holds_state(field.type)


def _embedded_states(code: bytes) -> list[int]:
    """Where `LState` is a field, as in `vm.LState`, and not the type."""
    found = declarations.offsets(b"LState", code)
    return [at for at in found if not _POINTER.search(code, max(at - 40, 0), at)]


def _operands(code: bytes) -> set[bytes]:
    """Variables that are pushed, or give an index or a count, if a slice can follow them."""
    if code.find(b"func", 1) > 0:  # a literal may assign to them, and has a slice of its own
        return set()
    has_loop = b"for" in code or b"goto" in code  # which hides whether a value was left out
    return {*_INDEX.findall(code), *(() if has_loop else _PUSHED.findall(code))}
