"""Follows which Go function each Lua name is given, along one path."""

from typing import TYPE_CHECKING

from pushcheck.analysis.faults import Fault, NeedsContextError
from pushcheck.analysis.stack import Act, LuaCall, new_state
from pushcheck.analysis.state import State
from pushcheck.analysis.values import Closure, Symbol, Value, not_nil
from pushcheck.go.ir import Nil
from pushcheck.go.scope import Scope

if TYPE_CHECKING:
    from pushcheck.analysis.machine import Machine

GLOBALS, PRELOADED, MODULES = ".globals", ".preloaded", ".modules"  # tables that a state has
_FUNCTION = ".function"


def wrapped(function: Value) -> Value:
    """The Lua function that is made of a Go one."""
    if isinstance(function, Closure):
        return function
    made = not_nil()
    made.fields = {_FUNCTION: function}
    return made


def go_function(value: Value | None) -> Value | None:
    if isinstance(value, Symbol):
        return (value.fields or {}).get(_FUNCTION)
    return value if isinstance(value, Closure) else None


def global_name(value: Value | None) -> bytes | None:
    """Of a value that was read from a global which this path has not set."""
    is_global = isinstance(value, Symbol) and value.whole and value.whole.key == GLOBALS
    return (
        value.key
        if is_global and isinstance(value, Symbol) and isinstance(value.key, bytes)
        else None
    )


class Registry:
    def __init__(self, machine: "Machine") -> None:
        self._machine = machine
        self._unread: dict[Symbol, tuple[Act, list[LuaCall | None]]] = {}

    def get(self, state: State, table: Value, name: Value) -> Value:
        if not (isinstance(table, Symbol) and isinstance(name, bytes)):
            return not_nil()
        cell = table.cell(name)
        cell.lowest = 1
        self._unread.pop(cell, None)  # whoever reads it keeps the old function
        return state.heap.get(cell, cell)

    def module(self, state: State, key: Symbol, name: Value, functions: Value, act: Act) -> Value:
        """A new table for the functions. The global keeps the first one that has the name."""
        table = not_nil()
        if isinstance(name, bytes) and functions is not Nil.NIL:
            self.set(state, key.cell(MODULES), name, wrapped(functions), act)
            state.heap.setdefault(key.cell(GLOBALS).cell(name), table)
        return table

    def required(self, state: State, key: Symbol, name: Value | None) -> Value | None:
        """What `require` gives for a module that this path has preloaded."""
        loader = go_function(state.heap.get(key.cell(PRELOADED).cell(name)))
        if not isinstance(loader, Closure) or self._machine.is_running(loader.function):
            return None
        frame = new_state()
        receivers = [loader.receiver or Symbol()] if loader.function.receiver else []
        exits = self._machine.run_aside(loader.function, state, [*receivers, frame])
        if len(exits) != 1 or not (pushed := exits[0].state.stack(frame).slots):
            return None
        state.heap = exits[0].state.heap
        return pushed[-1].value

    def read_all(self, table: Value) -> None:
        self._unread = {
            cell: each for cell, each in self._unread.items() if cell.whole is not table
        }

    def set(self, state: State, table: Value, name: Value, value: Value, act: Act) -> None:
        if not (isinstance(table, Symbol) and isinstance(name, bytes)):
            return
        if self._machine.summarises and not self._machine.precision.names:
            return
        cell, function = table.cell(name), go_function(value)
        if function is None:
            state.heap.pop(cell, None)
            return
        if self._machine.summarises:
            raise NeedsContextError
        self._machine.note_join(state, state.heap.get(cell, 0))
        frames = self._machine.frames
        if act.via is act.call and len(frames) > 1 and frames[1].call:  # through a local closure
            act = act._replace(via=frames[1].call)
        # Lua code that ran in between may have used the first function.
        calls = [stack.last_call for stack in state.stacks.values() if stack.last_call]
        first, calls_then = self._unread.get(cell, (act, []))
        is_lost = go_function(state.heap.get(cell)) not in (None, function) and calls == calls_then
        is_stub = first.helper and not act.helper and act.via.site.scope.file.is_test
        if is_lost and first != act and _always_follows(act, first) and not is_stub:
            lua_name = name.decode(errors="replace")
            stack = state.stack(table)
            fault = Fault(
                "duplicate-name", act.via.site, state.trail, stack, act=act, name=lua_name
            )
            self._machine.faults.append(fault._replace(first=first))
        state.heap[cell], self._unread[cell] = value, (act, [*calls])


def _always_follows(second: Act, first: Act) -> bool:
    """A registration under a condition of its own replaces a default on purpose."""
    if second.via is first.via:
        return _encloses(second.call.site.scope, first.call.site.scope)
    is_guarded = second.helper and _depth(second.call.site.scope) > 2
    return _encloses(second.via.site.scope, first.via.site.scope) and not is_guarded


def _depth(scope: Scope) -> int:
    """1 for the scope of a function's signature, 2 for that of its body."""
    depth = 1
    while scope.outer and scope.function and scope is not scope.function.scope:
        scope, depth = scope.outer, depth + 1
    return depth


def _encloses(outer: Scope, inner: Scope | None) -> bool:
    if inner and outer.function is not inner.function:
        return _depth(outer) == 2
    return outer.encloses(inner)
