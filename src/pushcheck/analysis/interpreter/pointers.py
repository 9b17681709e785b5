"""Addresses, and what is read and stored through them. One of a struct is the struct itself."""

from pushcheck.analysis import states
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    ELEMENT,
    Input,
    Made,
    Pointer,
    Skipped,
    Symbol,
    address_of,
    blurred,
    not_nil,
    pointed_to,
)
from pushcheck.analysis.domain.values import Value
from pushcheck.analysis.errors import TooCoarseError
from pushcheck.analysis.interpreter import memory
from pushcheck.analysis.interpreter.run import Run
from pushcheck.go import captures, inference, types
from pushcheck.go.ir import Operation
from pushcheck.go.scope import Variable


def to_variable(run: Run, variable: Variable) -> Value:
    if run.precision.is_sliced and states.is_state_variable(variable):  # it may lack the store
        raise TooCoarseError
    run.addressed[variable] = None
    return run.shared(variable, Pointer(variable))


def to_part(run: Run, place: Operation, operands: list[Value], state: State) -> Value:
    """For a field or an element."""
    whole, *subscript = operands
    if not subscript and place.member:
        whole = state.follow(whole, place.member.path)
    if not isinstance(whole, Symbol):
        return not_nil()
    cell = whole.cell((ELEMENT, *subscript) if subscript else place.detail[0], place=place)
    run.addressed[cell] = None
    return address_of(cell)


def store(run: Run, pointer: Symbol, place: Operation, value: Value, state: State) -> None:
    if isinstance(pointer, Pointer):
        memory.store(run, pointer.variable, value, state, declares=False)
    elif cell := pointed_to(pointer):
        memory.set_part(cell, value, state)
    elif place.kind == "struct" and isinstance(value, Made):
        memory.forget(run, pointer, None, state)
        memory.overwrite(pointer, value, state)
    else:
        memory.forget(run, pointer, None, state)
        is_lost = bool(run.addressed) and not isinstance(pointer, Made | Input)
        for each in run.addressed if is_lost else ():  # a join or a list may have hidden which
            memory.forget_place(run, each, state)
        state.heap[pointer.cell("*", place=place)] = blurred() if is_lost else value


def is_to_plain_value(variable: Variable) -> bool:
    of = inference.of_variable(variable)
    return types.kind_of(types.pointee(of)) in captures.PLAIN_VALUES


def unless_changed_unseen(variable: Variable, value: Value) -> Value:
    """For a run over a slice, which may lack the call of a method that takes its address."""
    return Skipped() if captures.may_change_by_method(variable) else value


def let_go(run: Run, pointer: Value, state: State) -> None:
    """The address of anything but a local variable is often taken for code that fills it."""
    if cell := pointed_to(pointer):
        memory.forget_place(run, cell, state)
    elif isinstance(pointer, Pointer) and pointer.variable not in state.variables:
        memory.forget_place(run, pointer.variable, state)
