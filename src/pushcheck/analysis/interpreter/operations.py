"""What each operation gives, once its operands have values."""

from collections.abc import Callable

from pushcheck.analysis import states
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    CUT_FROM,
    ELEMENT,
    HELD,
    LENGTH,
    METHOD,
    OF_LIST,
    OF_MAP,
    SIZE,
    Input,
    Made,
    MapKey,
    Part,
    Pointer,
    Skipped,
    Symbol,
    blurred,
    not_nil,
    pointed_to,
)
from pushcheck.analysis.domain.values import Closure, Value, add, length, number, part, subtract
from pushcheck.analysis.errors import TooCoarseError, UndecidedError
from pushcheck.analysis.interpreter import arithmetic, boxes, closures, guards, memory
from pushcheck.analysis.interpreter.events import Dereferenced
from pushcheck.analysis.interpreter.library_effects import DONE
from pushcheck.analysis.interpreter.run import Run
from pushcheck.analysis.targets import of_state_method
from pushcheck.go import types
from pushcheck.go.expressions import lowered
from pushcheck.go.ir import NIL, Operation
from pushcheck.go.scope import Foreign, Type

type Apply = Callable[[Run, Operation, list[Value], State], Value]

_MOST_ELEMENTS = 8  # of a list, that are kept


def field(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    [whole], [name], member = operands, operation.detail, operation.member
    whole = state.follow(whole, member.path) if member and member.path else whole
    if member and not member.field:
        if states.is_state(member.owner) and of_state_method(name) and isinstance(whole, Symbol):
            if run.precision.is_sliced:  # it may lack the statements that call the value
                raise TooCoarseError
            return whole.cell((METHOD, name), 1)
        if member.methods:
            return Closure(member.methods[0], whole) if len(member.methods) == 1 else not_nil()
    if isinstance(whole, (Part, Input)) and states.is_lua_value(operation.operand_type):
        run.events.append(Dereferenced(None, operation.site, whole, state.trail))
    return _load(run, operation, whole, name, state)


def _load(run: Run, operation: Operation, whole: Value, key: object, state: State) -> Value:
    if run.precision.is_sliced and not states.holds_state(operation.type):
        return Skipped()  # a statement that was left out may have changed it
    source = whole
    while isinstance(source, Symbol):  # which tells the cell its type
        source.cell(key, place=operation)
        source = source.copied or 0 if isinstance(source, Made) else 0
    return state.load(whole, key)


def index(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    whole, subscript = operands
    if isinstance(whole, bytes) and type(subscript) is int and 0 <= subscript < len(whole):
        return whole[subscript]
    return _load(run, operation, whole, (ELEMENT, subscript), state)


def present(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    whole, subscript = operands
    if run.precision.is_sliced:
        return Skipped()
    answer = state.load(whole, (memory.PRESENT, subscript))
    is_constant = isinstance(subscript, (int, bytes))
    if not (is_constant and isinstance(whole, Made) and isinstance(answer, Part)):
        return answer
    if SIZE in whole.fields and whole.cell(SIZE) not in state.heap:  # it has the keys it began with
        return int((ELEMENT, subscript) in whole.fields)
    if whole.copied or (ELEMENT, subscript) in whole.fields:  # its literal may well have the key
        state.blurred |= {answer}
    return answer


def slice_(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    whole, start, *end = operands
    last = number(end[0]) if end else _length(run, operation.operand_type, whole, state)
    if isinstance(whole, bytes) and type(start) is int and type(last) is int:
        return whole[start:last]
    if start == 0 and not end and operation.operand_kind in ("slice", "string"):
        return whole
    size = subtract(number(last), number(start))
    state.facts.assume_that(size, ">=", 0)
    if operation.operand_kind == "string" and run.learns:
        return Made(None, {LENGTH: size, CUT_FROM: whole}, 0)
    is_list = operation.operand_kind in ("slice", "array")
    if is_list and "[]" in run.frame.body.written_fields:  # the two share their elements
        memory.forget(run, whole, memory.ELEMENTS, state)
    is_never_nil = is_list and state.facts.least(number(whole)) > 0
    shares = memory.first_list(whole) if is_list else None
    return Made(None, {LENGTH: size}, int(is_never_nil), shares=shares)


def _length(run: Run, of: Type | None, value: Value, state: State) -> Value:
    kind = types.kind_of(types.underlying(of))
    if kind == "array" and (written := types.array_length(of)):
        return run.evaluate(lowered(written), state)[0][1]
    if kind == "chan":  # another goroutine may change it at any time
        return Symbol(lowest=0, is_blurred=True)
    if kind == "map":
        return Skipped() if run.precision.is_sliced else state.load(value, SIZE)
    return length(value)


def turns(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    [value], kind = operands, operation.kind
    if kind == "int" or type(value) is int:
        return value
    if kind == "string" or isinstance(value, bytes):
        return arithmetic.runes_in(value, state)
    if kind == "func" or isinstance(value, Closure):
        closures.store(run, value, state)
        if isinstance(value, Made) and OF_MAP in value.fields and not run.precision.is_sliced:
            return state.load(value.fields[OF_MAP], SIZE)
        is_modelled = isinstance(value, Made) and LENGTH in value.fields
        return length(value) if is_modelled else Symbol(lowest=0, is_blurred=True)
    return _length(run, operation.type, value, state)


def key(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    collection, turn = operands
    if operation.kind in ("slice", "array", "pointer", "int"):
        return turn
    if operation.kind == "chan":
        return part(collection, (ELEMENT, Symbol()))
    if operation.kind == "map":
        return MapKey(collection, state.load(collection, SIZE), operation.operands[0])
    if isinstance(collection, Made) and OF_LIST in collection.fields:
        return _element_at(run, collection.fields[OF_LIST], turn, state)
    return blurred()  # it may follow the turns


def element(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    collection, turn = operands
    at = turn if operation.kind in ("slice", "array") else Symbol()
    return _element_at(run, collection, at, state)


def _element_at(run: Run, collection: Value, at: Value, state: State) -> Value:
    return Skipped() if run.precision.is_sliced else state.load(collection, (ELEMENT, at))


def list_(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    is_array = types.array_length(operation.target) is not None
    size = _length(run, operation.target, NIL, state) if is_array else len(operands)
    return _list(run, operands, size, state, operation.target)


def _list(run: Run, items: list[Value], size: Value, state: State, of: Type | None = None) -> Value:
    for item in items:
        closures.store(run, item, state)
        if run.precision.is_sliced:
            guards.check_store(run, item, state)
    kept = items if len(items) <= _MOST_ELEMENTS and not run.precision.is_sliced else []
    return Made(of, {LENGTH: size, **{(ELEMENT, at): item for at, item in enumerate(kept)}})


def append(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    first, *added = operands
    if not added or (operation.detail and length(added[-1]) == 0):
        return first  # which may still be nil
    shares = memory.first_list(first)
    if shares and shares is not first:
        memory.forget_sharers(first, state)
        if state.facts.least(subtract(length(first), length(shares))) < 0:  # it was cut from that
            memory.forget(run, shares, memory.ELEMENTS, state)
    if operation.detail:  # the last one is spread
        return Made(None, {LENGTH: add(length(first), length(added[-1]))}, 0, shares=shares)
    for item in added:
        closures.store(run, item, state)
        memory.let_escape(boxes.unboxed(item), state)
    return Made(None, {LENGTH: add(length(first), len(added))}, shares=shares)


def map_(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    entries = dict(zip(operands[::2], operands[1::2], strict=True))
    is_constant = all(isinstance(each, (int, bytes)) for each in entries)
    fields: dict[object, Value] = {SIZE: len(entries)} if is_constant else {}
    for name, value in entries.items():
        closures.store(run, value, state)
        if isinstance(name, (int, bytes)):
            fields[ELEMENT, name] = value
    return Made(operation.target, fields)


def make(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    kind = types.kind_of(operation.target)
    if kind == "slice" and operands:
        state.facts.assume_that(number(operands[0]), ">=", 0)
        return Made(None, {LENGTH: number(operands[0])})
    return Made(None, {SIZE: 0} if kind == "map" else {})


def new(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    """With an operand, it points to a copy of that."""
    first = operands[0] if operands else boxes.zero_of(operation.target)
    closures.store(run, first, state)
    if types.kind_of(operation.target) != "struct":
        return Made(None, {"*": first})
    return memory.copied(first, state) if operands else first


def pointee(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    """A pointer to a struct is not told from the struct."""
    [pointer] = operands
    if isinstance(pointer, Pointer):
        return memory.read(run, pointer.variable, state)
    if cell := pointed_to(pointer):
        return _load(run, operation, cell.whole, cell.key, state)
    return pointer if operation.kind == "struct" else _load(run, operation, pointer, "*", state)


def box(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    [value] = operands
    is_named = isinstance(value, Input) and isinstance(value.source, Foreign)
    if is_named and types.identity(operation.target) == "error":  # such as io.EOF
        state.facts.assume_that(number(value), "!=", 0)
    return boxes.box(value, operation.type)


def assert_(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    """A pointer is the same object, but a value that is not nil may hold a zero or no text."""
    [value], kind = operands, types.kind_of(operation.target)
    if kind == "interface" or not isinstance(value, Symbol):
        return value if value is not NIL or not operation.detail else Symbol()
    if isinstance(value, Made) and HELD in value.fields:
        is_right = types.identity(value.type) == types.identity(operation.target)
        return boxes.unboxed(value) if is_right else Symbol()
    return value if kind in ("pointer", "") else value.cell(HELD)


def change_elements(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    """For `delete`, `clear` and `copy`."""
    whole, left = operands[0], _entries_left(operation, operands, state)
    memory.forget(run, whole, memory.ELEMENTS, state)
    if left is not None and isinstance(whole, Symbol) and not run.precision.is_sliced:
        state.heap[whole.cell(SIZE)] = left
        state.heap |= {whole.cell((memory.PRESENT, key)): 0 for key in operands[1:]}
    return Symbol(lowest=0)


def _entries_left(operation: Operation, operands: list[Value], state: State) -> Value | None:
    """In a map that is cleared, or that loses a key which it is known to have."""
    match operation.operator, operands:
        case "clear", _ if operation.operand_kind == "map":
            return 0
        case "delete", [whole, key] if memory.is_still_in(whole, key, state):
            return subtract(number(state.load(whole, SIZE)), 1)
    return None


def receive(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    [channel] = operands
    if isinstance(channel, Part) and channel.key == DONE:
        state.facts.assume_that(channel.cell(DONE), "!=", 0)
    return part(channel, (ELEMENT, Symbol()))


def send(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    if operands[-1] is run.own and not run.purpose.is_summary:
        raise UndecidedError("it sends its state on a channel, and the receiver may push")
    closures.store(run, operands[-1], state)
    return 0


def recover(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    was_panicking, state.is_panicking = state.is_panicking, False
    return not_nil() if was_panicking else NIL


def _then(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    for each in operands[:-1]:
        closures.store(run, each, state)
    return operands[-1]


OPERATIONS: dict[str, Apply] = {
    "slice": slice_,
    "list": list_,
    "map": map_,
    "assert": assert_,
    "then": _then,
    "struct": lambda run, op, values, state: boxes.struct(
        op.target, dict(zip(op.detail, values, strict=True))
    ),
    "zero": lambda run, op, values, state: boxes.zero_of(op.target),
    "len": lambda run, op, values, state: _length(run, op.operand_type, values[0], state),
    "cap": lambda run, op, values, state: Symbol(lowest=0, is_blurred=True),
    "next": lambda run, op, values, state: add(number(values[0]), 1),
    "table_key": lambda run, op, values, state: MapKey(values[0], None),  # of `ForEach`
    "receive": receive,
    "convert": lambda run, op, values, state: arithmetic.converted(op, values[0], state),
    **dict.fromkeys(["delete", "clear", "copy"], change_elements),
    **dict.fromkeys(
        arithmetic.OPERATORS,
        lambda run, op, values, state: arithmetic.arithmetic(op, values[0], values[1], state),
    ),
    **{
        each.__name__: each
        for each in (
            field,
            index,
            present,
            turns,
            key,
            element,
            append,
            make,
            new,
            pointee,
            box,
            send,
            recover,
        )
    },
}


def unknown(run: Run, operation: Operation, operands: list[Value], state: State) -> Value:
    """Its value follows from its operands, in a way that is not modelled."""
    return blurred()
