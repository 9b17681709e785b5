"""The index of a slice that becomes a Lua index unchanged: rules/list_from_zero.md."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis import reach
from pushcheck.analysis.checks import roles
from pushcheck.analysis.checks.scenes import scene_on
from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.faults import Scene
from pushcheck.analysis.interpreter.events import Called
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.models.gopherlua import LUA_TYPES
from pushcheck.analysis.models.standard import SUBMATCHES
from pushcheck.analysis.sift import triggers
from pushcheck.analysis.targets import target_of
from pushcheck.go import uses, walk
from pushcheck.go.expressions import initial_value, lowered
from pushcheck.go.ir import NIL, Assign, Body, Call, Comparison, Expression, Loop, Operation
from pushcheck.go.scope import Foreign, Function, Site, Variable

_COMMAND_LINE = Foreign("os", "Args")
_PLACEHOLDERS = (b"", NIL)  # at 0, so that the other elements count from 1
_STRING = LUA_TYPES["string"]


class ZeroIndex(NamedTuple):
    at: Scene
    loop: Site
    counter: Variable
    key: Site  # the argument that has it
    has_strings: bool  # given to a Lua call, they may be a command line like `arg`
    rule: str = "list-from-zero"


class _Store(NamedTuple):
    call: Call
    table: Expression
    key: int  # which argument that is


def faults(context: Context, result: Trial) -> Iterator[ZeroIndex]:
    if triggers.may_count_from_zero(result.function):
        calls_lua = bool(result.observed(Called))
        found = _faults(context, result.function)
        yield from (each for each in found if not (calls_lua and each.has_strings))


def _faults(context: Context, function: Function) -> Iterator[ZeroIndex]:
    body = reach.body_of(function)
    stores = list(filter(None, map(_as_store, body.calls)))
    for store in stores:
        index = walk.unconverted(store.call.arguments[store.key])
        if not isinstance(index, Variable):
            continue
        for loop in walk.loops(body.block):
            is_around = loop.site.scope.encloses(store.call.site.scope)
            if is_around and _counts_from_zero(loop, index, store.table, body):
                at, key = scene_on(None, store.call.site), store.call.argument(store.key)
                of = store.call.argument_type(store.key + 1)
                yield ZeroIndex(at, loop.site, index, key, bool(of and of.qualified == _STRING))
    for literal in filter(triggers.may_count_from_zero, body.literals):
        if (inner := list(_faults(context, literal))) and roles.is_run_in_place(context, literal):
            yield from inner


def _as_store(call: Call) -> _Store | None:
    target = target_of(call)
    key = int(target.is_of_state)
    if target.model.effect not in ("set_entry", "resize") or len(call.arguments) != key + 2:
        return None
    return _Store(call, call.arguments[0] if key else call.callee, key)


def _counts_from_zero(loop: Loop, index: Variable, table: Expression, body: Body) -> bool:
    inside = list(walk.expressions(loop.body))
    if _is_command_line(table, inside, body) or any(_singles_out(each, index) for each in inside):
        return False
    changes = [
        each.values[0]
        for each in walk.statements(loop.body)
        if isinstance(each, Assign) and index in each.targets
    ]
    if len(changes) != 1 or not isinstance(change := changes[0], Operation):
        return False
    if change.operator != "key":
        starts_at_zero = index.scope is loop.site.scope and initial_value(index) == 0
        is_counter = starts_at_zero and change.operands == (index, 1) and index in body.subscripts
        return is_counter and not any(map(_is_numbered_on_purpose, _indexed_by(index, inside)))
    if index.index or _is_numbered_on_purpose(lowered(change.site)):
        return False
    if change.kind == "int":
        return index in body.subscripts
    return change.kind in ("slice", "array") or (not change.kind and _is_made_as_list(table))


def _indexed_by(index: Variable, inside: list[Expression]) -> Iterator[Expression]:
    for each in inside:
        if isinstance(each, Operation) and each.operator == "index" and each.operands[1] is index:
            yield each.operands[0]


def _is_numbered_on_purpose(listed: Expression) -> bool:
    """Lua code expects the name of a command at 0, and the whole match before its groups."""
    match value := _fixed_value(listed):
        case Call():
            return target_of(value).name in SUBMATCHES
        case Operation(operator="then"):  # a literal with keys, which chooses its numbers
            return True
        case Operation(operator="list", operands=(first, *_)):
            return first in _PLACEHOLDERS
        case Operation(operator="append", operands=(Operation(operator="list") as start, *_)):
            return _is_numbered_on_purpose(start)
    return value == _COMMAND_LINE


def _fixed_value(value: Expression) -> Expression:
    """A variable stands for what it is declared with, unless it may get another value."""
    if not isinstance(value, Variable):
        return value
    declared = initial_value(value)
    return None if declared is None or uses.is_reassigned(value) else declared


def _is_command_line(table: Expression, inside: list[Expression], body: Body) -> bool:
    """Lua's own `arg` has the name of the program at 0."""
    published = (c.arguments for c in body.calls if target_of(c).model.effect == "set_global")
    return _COMMAND_LINE in inside or (b"arg", table) in published


def _singles_out(test: Expression, index: Variable) -> bool:
    """Such as `i > 0`, by which the first element may be left out."""
    operands = (test.left, test.right) if isinstance(test, Comparison) else ()
    return index in operands and any(isinstance(each, int) for each in operands)


def _is_made_as_list(table: Expression) -> bool:
    """`CreateTable(len(x), 0)` says so, where the type of x is out of sight."""
    match _fixed_value(table):
        case Call(arguments=(Operation(operator="len"), 0)) as call:
            return target_of(call).model.effect == "create"
    return False
