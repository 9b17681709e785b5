"""Picks the statements of a function that can bear on a stack, so that a run may skip the rest.

A run over such a slice can only prove a function right. It has every path that the whole has,
and it gives up as soon as it needs a value that was left out.
"""

import re
from bisect import bisect_left, insort
from functools import lru_cache

from pushcheck.analysis import states
from pushcheck.analysis.models.catalog import MOVES, READS, REGISTERS, with_effect
from pushcheck.analysis.sift import triggers, words
from pushcheck.analysis.targets import target_of
from pushcheck.go import inference, statements, types
from pushcheck.go.errors import DamagedError, TooDeepError
from pushcheck.go.focus import Focus
from pushcheck.go.ir import Body, Call, Expression, Operation
from pushcheck.go.scope import Function, Scope, Variable
from pushcheck.go.syntax import Node

_JUMPS = frozenset(
    b"return break continue goto defer fallthrough panic recover Error Skip Skipf SkipNow".split()
)
_ON_STACK = frozenset(name.encode() for name in with_effect(*MOVES, *READS))
_API = _ON_STACK | {
    name.encode() for name in with_effect(*REGISTERS, "new_state", "open_library", "close")
}
_ASKS_CONTEXT = b".Context()"  # a common use of a state that has nothing to do with its stack
_ASSIGNMENT = re.compile(rb"=(?<![=!<>]=)(?!=)\s*+|=(?<=<<=|>>=)|\+\+|--")
_ADDRESS = re.compile(rb"&(?<!&&)[\s(]*+([\w\x80-\xff]++)")
_RAISE = re.compile(rb"(\w++)\.(?:%s)\(" % "|".join(sorted(with_effect("exit"))).encode())
_PUSHED = re.compile(rb"\.Push\(([a-z]\w*+)\)")
_INDEX = re.compile(rb"\.(?:Get|Pop|(?:Check|Opt|To)\w++)\(-?([a-z]\w*+)[ ,)+-]")


@lru_cache(maxsize=8)  # they are asked for a few times in a row, and take much room
def _words_of(function: Function) -> set[bytes]:
    return words.words_in(function.source)


@lru_cache(maxsize=1)
def may_use_state(function: Function) -> bool:
    """False only if `reach.uses_state` is."""
    return not function.file.program.sifts or words.may_use_state(function, _words_of(function))


def slice_of(function: Function) -> Body | None:
    """None if it cannot be lowered, or if a deferred call may change the count that it returns."""
    found = _words_of(function)
    is_named = b"defer" in found and any(each.name for each in function.results[:1])
    if is_named and states.result_names(function)[0] == "int":
        return None
    try:
        return statements.lower(function, _Slice(function, function.source, found))
    except (DamagedError, TooDeepError):
        return None


def calls_of(function: Function) -> Body | None:
    """Code that has every call which touches a state. Without jumps, it cannot be run."""
    once = function.file.program.once
    if _ON_STACK.isdisjoint(_words_of(function)):
        return once(_without_jumps, function)
    return once(slice_of, function)  # which a run is likely to need


def _without_jumps(function: Function) -> Body | None:
    found = _words_of(function) - _JUMPS
    try:
        return statements.lower(function, _Slice(function, function.source, found))
    except (DamagedError, TooDeepError):
        return None


def may_have_value_fault(function: Function) -> bool:
    found = _words_of(function)
    return triggers.may_have_value_fault(function.source, found)


def may_misuse_table(function: Function) -> bool:
    return triggers.may_misuse_table(function, _words_of(function))


class _Slice(Focus):
    """Covers the syntax that holds a mark: a jump, a state, or a name that may lead to one."""

    def __init__(self, function: Function, code: bytes, found: set[bytes]) -> None:
        """`code` is the text of the function, and `found` has its words."""
        self._start, self._code = function.start, code
        self._spaced = b" %s " % code.translate(words.NOT_IN_WORDS)
        self._marks = [1 << 62]
        self._marked: set[bytes] = set()
        self._declared: set[Variable] = set()
        self._function = function
        self._may_go_on = not found.isdisjoint((b"defer", b"goto"))  # after an error
        self._assigned: set[bytes] = set()  # may name a variable that changes out of the slice
        self._note_assignments(code)
        carriers = {v.name.encode() for v in _around(function, found) if _may_lead_to_stack(v)}
        rest = found - carriers - _API - _JUMPS
        for word in (found - rest) | words.touching_words(function.file, rest):
            self._mark(word)

    def _note_assignments(self, code: bytes) -> None:
        """Those to the operands of the API are covered, as a run cannot do without them."""
        operands = _operands(code)
        for sign in _ASSIGNMENT.finditer(code):
            at = sign.start()
            declares = code[at - 1 : at] == b":"
            if declares and not operands:
                continue
            left = triggers.left_of(code, at)
            if _is_one_part(left):
                continue
            targets = words.words_in(left)
            if not operands.isdisjoint(targets):
                insort(self._marks, self._start + at)
                insort(self._marks, self._start + sign.end())
                targets -= operands
            if not declares:
                self._assigned |= targets
        self._assigned.update(_ADDRESS.findall(code))

    def _mark(self, word: bytes) -> None:
        if word not in self._marked:
            self._marked.add(word)
            spaced, at = b" %s " % word, -1
            while (at := self._spaced.find(spaced, at + 1)) >= 0:
                if not self._code.startswith(_ASKS_CONTEXT, at + len(word)):
                    insort(self._marks, self._start + at)

    def covers(self, node: Node) -> bool:
        return self._marks[bisect_left(self._marks, node.start_byte)] < node.end_byte

    def is_dead_end(self, statement: Node, scope: Scope) -> bool:
        """It raises a Lua error. Most `if` statements of a callback do only that."""
        raised = _RAISE.match(self._code, statement.start_byte - self._start)
        if not raised or self._may_go_on:
            return False
        arguments = words.words_in(self._code[raised.end() : statement.end_byte - self._start])
        state = scope.local(raised[1].decode(), statement.start_byte)
        is_state = isinstance(state, Variable) and states.is_state_variable(state)
        return is_state and self._marked & arguments <= {b"Error"}

    def tracks(self, variable: Variable) -> bool:
        word = variable.name.encode()
        if word in self._assigned and word not in self._marked:
            return False
        is_local = variable.scope.function is self._function and variable.kind != "parameter"
        return not is_local or variable in self._declared

    def is_unassigned(self, variable: Variable) -> bool:
        return variable.name.encode() not in self._assigned

    def declare(self, variable: Variable, value: Expression) -> None:
        self._declared.add(variable)
        if isinstance(value, Call) and target_of(value).model.result in _PLAIN_RESULTS:
            return
        if _may_lead_to_stack(variable) or _may_be_function(variable, value):
            self._mark(variable.name.encode())


_PLAIN_RESULTS = frozenset(
    {"string", "int", "int64", "bool", "error", "*lua.LTable", "lua.LNumber"}
)


def _may_be_function(variable: Variable, value: Expression) -> bool:
    """Though its type does not say so: a method out of sight, or any Lua value."""
    of = inference.of_variable(variable)
    if not isinstance(value, Call):
        return of is None and isinstance(value, Operation) and value.operator == "field"
    called, is_any_value = target_of(value), of is not None and of.qualified == "lua.LValue"
    return called.model.effect == "wrap_value" or (is_any_value and bool(called.functions))


def _may_lead_to_stack(variable: Variable) -> bool:
    """A method of a holder is marked by its own name, so only a holder that is an input is."""
    of = inference.of_variable(variable)
    if of is None or states.is_state(of):
        return of is not None
    if types.kind_of(of) == "func" or of.qualified == "lua.LFunction":
        return True
    is_receiver = variable.scope.function and variable is variable.scope.function.receiver
    return not is_receiver and states.holds_state(of)


def _around(function: Function, found: set[bytes]) -> list[Variable]:
    """Its parameters, and the variables of the functions around it that it may mention."""
    variables = [each for each in function.parameters if each.name]
    scope: Scope | None = function.scope.outer
    while scope and scope.function:
        named = (each for name, each in scope.names.items() if name.encode() in found)
        variables += [each for each in named if isinstance(each, Variable)]
        scope = scope.outer
    return variables


def _operands(code: bytes) -> set[bytes]:
    """Variables that are pushed, or give an index or a count, if a slice can follow them."""
    if code.find(b"func", 1) > 0:  # a literal may assign to them, and has a slice of its own
        return set()
    has_loop = b"for" in code or b"goto" in code  # which hides whether a value was left out
    return {*_INDEX.findall(code), *(() if has_loop else _PUSHED.findall(code))}


def _is_one_part(target: bytes) -> bool:
    """`t.x = 1` and `t[i] = 1` leave `t` what it is."""
    is_part = b"." in target or b"[" in target
    return is_part and not (b"," in target or b";" in target or b"{" in target)
