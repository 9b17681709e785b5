"""Follows which variable each result of a Lua call is read into."""

from typing import TYPE_CHECKING

from pushcheck.analysis.access import Access
from pushcheck.analysis.api import READERS
from pushcheck.analysis.state import State
from pushcheck.go.ir import Call, Expression
from pushcheck.go.scope import Variable

if TYPE_CHECKING:
    from pushcheck.analysis.machine import Machine


def note_binding(machine: "Machine", source: Expression, variable: Variable, state: State) -> None:
    """Remembers that a result was read into a variable, and notices when it is a second one."""
    while isinstance(source, Call) and source.name not in READERS and source.arguments:
        source = source.arguments[0]  # as in `lua.LVAsBool(L.Get(-1))`
    if not isinstance(source, Call) or source.name not in READERS:
        return
    for key, stack in state.stacks.items():
        for index, slots in enumerate(stack.slots):
            reader = slots.reader
            if not (reader and reader.call is source and slots.call and slots.size == 1):
                continue
            if slots.binding and slots.binding[0] is not variable:
                fault = Access(machine, state, key, reader).fault("result-order", 0, (slots,))
                machine.faults.append(
                    fault._replace(call=slots.call, first=slots.binding[1], name=variable.name)
                )
            bound = slots._replace(binding=(variable, reader))
            rest = stack.slots[:index], stack.slots[index + 1 :]
            state.stacks[key] = stack._replace(slots=(*rest[0], bound, *rest[1]))
