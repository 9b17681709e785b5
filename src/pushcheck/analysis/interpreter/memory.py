"""Variables, fields and elements: reading them, storing to them, and forgetting them."""

from collections.abc import Hashable

from pushcheck.analysis import states
from pushcheck.analysis.domain.joins import held_symbols
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    ELEMENT,
    LENGTH,
    LISTED,
    SIZE,
    Input,
    Made,
    MapKey,
    Part,
    Pointer,
    Skipped,
    Symbol,
    is_field,
    is_pointer,
    pointed_to,
)
from pushcheck.analysis.domain.values import Closure, Value, symbols_in
from pushcheck.analysis.interpreter.events import Changed
from pushcheck.analysis.interpreter.run import Context, Run
from pushcheck.analysis.reach import Changes
from pushcheck.go import captures, inference, places, types, uses
from pushcheck.go.expressions import initial_value
from pushcheck.go.ir import NIL, Expression
from pushcheck.go.scope import Variable

PRESENT = "present"  # starts the key of a part: whether a map has some key
FOREIGN: Changes = frozenset({"*"})  # whatever code out of sight is given
ELEMENTS: Changes = frozenset({"[]"})
_LARGEST_FIXED = 100_000  # bytes

# The symbols that a path could tell from new ones, and whether it has learnt something of each.
Known = dict[Symbol, bool]


def read(run: Run, variable: Variable, state: State) -> Value:
    if (value := state.variables.get(variable)) is not None:
        return value
    if run.precision.is_sliced and any(f.function is variable.scope.function for f in run.frames):
        return Skipped()  # its declaration was left out
    if run.precision.is_sliced and _is_exported_data(variable):
        return Skipped()  # to know that nobody sets it takes a wide search
    if (
        variable not in run.inputs
        and (fixed := run.context.once(_fixed_value, variable)) is not None
    ):
        cell = run.input(variable)  # first, as the value may refer to it
        run.fixed[cell] = _first_value(run, fixed, cell)
    cell = run.input(variable)
    return state.heap.get(cell, run.fixed.get(cell, cell))


def _is_exported_data(variable: Variable) -> bool:
    if not (variable.name[:1].isupper() and places.size_of_value(variable)):
        return False
    of = inference.of_variable(variable)
    is_plain = types.kind_of(of) in ("int", "bool", "string", "slice", "array", "map")
    return (is_plain or types.identity(of) == "error") and not states.holds_state(of)


def _first_value(run: Run, fixed: Expression, cell: Symbol) -> Value:
    known = len(run.events)
    outcomes = run.evaluate(fixed, State())
    del run.events[known:]
    value = outcomes[0][1] if len(outcomes) == 1 else cell
    if isinstance(value, Made):  # only what nothing can change is still as it was made
        kept = {key: each for key, each in value.fields.items() if _is_lasting(value, key, each)}
        kept |= {LISTED: 1} if value.fields.get(SIZE) else {}
        # It is as old as the variable, so that a helper's callers learn what is stored there.
        return Made(value.type, kept, value.lowest, copied=cell, born=cell.born)
    return cell if isinstance(value, Symbol) else value


def _is_lasting(whole: Made, key: Hashable, value: Value) -> bool:
    is_settings = whole.type is not None and whole.type.origin == "lua"
    return is_settings or isinstance(value, Closure) or not _is_mutable(key)


def _fixed_value(_: Context, variable: Variable) -> Expression:
    """The value of an outer variable that only its declaration sets, if that is worth knowing."""
    if variable.kind != "variable" or not 0 < places.size_of_value(variable) < _LARGEST_FIXED:
        return None
    of = inference.of_variable(variable)
    is_simple = types.kind_of(of) in ("int", "bool", "string", "func", "slice", "array", "map")
    is_known = of is not None and (of.name == "error" or of.qualified == "lua.P")
    if not ((is_simple or is_known) and places.is_written_out(variable, with_calls=is_known)):
        return None
    if (
        states.holds_state(of)
        or captures.may_change_by_method(variable)
        or uses.is_reassigned(variable)
    ):
        return None
    return initial_value(variable)


def store(run: Run, variable: Variable, value: Value, state: State, *, declares: bool) -> None:
    if value is NIL and states.is_lua_value(inference.of_variable(variable)):
        run.lua_values.add(variable)
    if declares or variable in state.variables:
        state.variables[variable] = value
    else:
        state.heap[run.input(variable)] = value


def copied(value: Value, state: State) -> Value:
    """A struct that is assigned is a new one, with the fields that the old one has now."""
    if not isinstance(value, Symbol):
        return value
    stored = {cell.key: state.heap[cell] for cell in value.cells if cell in state.heap}
    return Made(value.type if isinstance(value, Made) else None, stored, copied=value)


def overwrite(old: Symbol, new: Symbol, state: State) -> None:
    """Gives one struct the fields of another."""
    fields = {key: state.load(new, key) for key in (*_keys(old), *_keys(new))}
    state.heap.update({old.cell(key): value for key, value in fields.items()})


def _may_be_entry_at(key: Hashable, index: Value) -> bool:
    if not (type(key) is tuple and key[0] in (ELEMENT, PRESENT)):
        return False
    return not (_is_constant(index) and _is_constant(key[1]))


def set_element(whole: Symbol, index: Value, value: Value, state: State, *, is_map: bool) -> None:
    """Any other index that is not known to differ may be the same one."""
    size = _size_with(whole, index, state) if is_map else None
    if not is_map:
        forget_sharers(whole, state)
    for key in _keys(whole):
        if _may_be_entry_at(key, index) or (key == SIZE and is_map):
            _forget_cell(whole.cell(key), state, None)
    if is_map or isinstance(value, (Symbol, Closure)) or _is_constant(index):
        state.heap[whole.cell((ELEMENT, index))] = value
    if is_map:
        state.heap[whole.cell((PRESENT, index))] = 1
    if size is not None:
        state.heap[whole.cell(SIZE)] = size


def _size_with(whole: Symbol, key: Value, state: State) -> Value | None:
    """Of a map that gets this key, if it is known whether it has that already."""
    if (size := state.load(whole, SIZE)) == 0:
        return 1
    if is_still_in(whole, key, state):
        return size
    if not (isinstance(whole, Made) and type(size) is int and _is_constant(key)):
        return None
    is_as_made = SIZE in whole.fields and whole.cell(SIZE) not in state.heap
    return size + ((ELEMENT, key) not in whole.fields) if is_as_made else None


def is_still_in(map_: Value, key: Value, state: State) -> bool:
    """Whether a loop has found the key in this map, which has kept its size since."""
    return isinstance(key, MapKey) and key.map is map_ and key.size == state.load(map_, SIZE)


def first_list(value: Value) -> Symbol | None:
    """The one whose array it may share: itself, unless it was cut from it or appended to it."""
    if isinstance(value, Made) and value.shares:
        return value.shares
    return value if isinstance(value, Symbol) else None


def forget_sharers(written: Value, state: State) -> None:
    """A store to a list may change the elements of any other that has the same array."""
    if not (first := first_list(written)):
        return
    held = (*state.variables.values(), *state.heap.values())
    others = [each for each in held if type(each) is Made and each.shares is first]
    for other in dict.fromkeys([first, *others]):
        for key in _keys(other) if other is not written else ():
            if _as_written(key) == "[]":
                _forget_cell(other.cell(key), state, None)


def set_part(cell: Part, value: Value, state: State) -> None:
    """A field, or an element of a list."""
    if isinstance(cell.key, str):
        _forget_in_made(cell.whole, cell.key, state)
        _set_field(cell, value, state)
    else:
        set_element(cell.whole, cell.subject, value, state, is_map=False)


def _set_field(cell: Part, value: Value, state: State) -> None:
    """What was stored through another pointer of the same type may have been overwritten."""
    for other in [each for each in state.heap if isinstance(each, Part) and each.key == cell.key]:
        if other is not cell and state.heap[other] != value and _may_be_one(cell, other):
            _forget_cell(other, state, None)
    state.heap[cell] = value


def _forget_in_made(owner: Symbol, key: str, state: State) -> None:
    """A pointer that is not known may lead to a struct that was made in sight."""
    if isinstance(owner, Made | Input):
        return
    for each in held_symbols(state.variables.values()):
        if isinstance(each, Made) and type(each.fields.get(key)) is int and each.born < owner.born:
            _forget_cell(each.cell(key), state, None)


def _may_be_one(*fields: Part) -> bool:
    if any(isinstance(each.whole, Made) for each in fields):
        return False
    first, second = (each.place.operand_type if each.place else None for each in fields)
    return first is not None and first.is_pointer and first == second


def _is_constant(value: object) -> bool:
    return isinstance(value, (int, bytes))


def _keys(whole: Symbol) -> list[Hashable]:
    keys = whole.keys
    if isinstance(whole, Made):
        keys = dict.fromkeys([*whole.fields, *(_keys(whole.copied) if whole.copied else ()), *keys])
    return [key for key in keys if _is_mutable(key)]


def _is_mutable(key: Hashable) -> bool:
    if type(key) is tuple:
        return key[0] in (ELEMENT, PRESENT)
    return key == SIZE or is_field(key)


def has_parts(value: Value) -> bool:
    if not isinstance(value, Symbol):
        return False
    is_cut = type(value) is Made and value.shares is not None
    return is_cut or bool(_keys(value)) or is_pointer(value)


def may_show_change(run: Run, value: Value) -> bool:
    """A summary does not know which parts of an input its callers have."""
    is_input = isinstance(value, Symbol) and run.purpose.is_summary and not value.born
    return is_input or has_parts(value)


def parts_of(whole: Symbol, state: State) -> list[Value]:
    """Those that have parts themselves."""
    return [each for key in _keys(whole) if has_parts(each := state.load(whole, key))]


def forget(
    run: Run, value: Value | None, changes: Changes, state: State, known: Known | None = None
) -> None:
    """Code that is not followed may change what it is given. None stands for outer variables.

    One call may change many values, and `known` saves working out the same for each.
    """
    known = Known() if known is None else known
    if run.purpose.is_summary and (value is None or any(not s.born for s in symbols_in(value))):
        run.events.append(Changed(value, changes))
    if type(value) is Made and value.shares:
        forget_sharers(value, state)  # even `append` may store to them
    if isinstance(value, Pointer):
        _forget_variable(run, value.variable, state, is_blurred=changes != FOREIGN)
    elif place := pointed_to(value):
        forget_place(run, place, state)
    elif isinstance(value, Symbol) and _keys(value):
        _forget_parts(run, value, changes, state, _filled(known, state), set())
    elif value is None and (outer := outer_variables(run)):
        _filled(known, state)
        for variable, cell in outer:
            if (changes is None or variable in changes) and cell not in run.fixed:
                _forget_cell(cell, state, known)
            if isinstance(held := state.heap.get(cell, cell), Symbol):
                _forget_parts(run, held, changes, state, known, set())


def let_escape(pointer: Value, state: State) -> None:
    """It is kept where code that is not followed may find it."""
    if place := _place_of(pointer):
        state.escaped |= {place}


def _place_of(pointer: Value) -> Variable | Part | None:
    return pointer.variable if isinstance(pointer, Pointer) else pointed_to(pointer)


def forget_escaped(run: Run, state: State) -> None:
    for place in state.escaped:
        forget_place(run, place, state)


def forget_emptiness(state: State) -> None:
    """A map is often cleared just so that callbacks can fill it."""
    for cell, size in state.heap.items():
        if size == 0 and isinstance(cell, Part) and cell.key == SIZE:
            state.heap[cell] = Symbol(cell.name, 0, is_blurred=True)


def forget_place(run: Run, place: Variable | Part, state: State) -> None:
    if isinstance(place, Variable):
        _forget_variable(run, place, state, is_blurred=True)
    elif not (place.place and states.holds_state(place.place.type)):
        set_part(place, Symbol(place.name, is_blurred=True), state)


def _forget_variable(run: Run, variable: Variable, state: State, *, is_blurred: bool) -> None:
    is_known = variable in state.variables or variable in run.addressed
    if is_known and not states.holds_state(inference.of_variable(variable)):
        store(run, variable, Symbol(variable.name, is_blurred=is_blurred), state, declares=False)


def outer_variables(run: Run) -> list[tuple[Variable, Symbol]]:
    return [(v, cell) for v, cell in run.inputs.items() if isinstance(v, Variable) and v.is_global]


def _filled(known: Known, state: State) -> Known:
    if known:
        return known
    tops = symbols_in(tuple([stack.top for stack in state.stacks.values()]))
    learnt = [*tops, *state.limits, *(symbol for form in state.facts for symbol, _ in form)]
    learnt += [cell.whole for cell in state.heap if isinstance(cell, Part)]
    held = symbols_in(tuple(state.variables.values()))
    for symbols, is_learnt in ((learnt, True), (held, False)):
        for symbol in symbols:
            while symbol not in known:
                known[symbol] = is_learnt
                symbol = symbol.whole if type(symbol) is Part else symbol
    return known


def _forget_parts(
    run: Run,
    whole: Symbol,
    changes: Changes,
    state: State,
    known: Known,
    seen: set[Symbol],
) -> None:
    seen.add(whole)
    for key in _keys(whole):
        inner = state.load(whole, key)
        if run.addressed and (place := _place_of(inner)):
            forget_place(run, place, state)
        elif changes is None or not changes.isdisjoint(("*", _as_written(key))):
            _forget_cell(whole.cell(key), state, known)
        if isinstance(inner, Symbol) and inner not in seen:
            _forget_parts(run, inner, changes, state, known, seen)


def _as_written(key: Hashable) -> str:
    return key if type(key) is str and key != SIZE else "[]"


def _forget_cell(cell: Symbol, state: State, known: Known | None) -> None:
    """What leads to a state stays, or else one state would pass for two."""
    value = (
        state.load(cell.whole, cell.key) if isinstance(cell, Part) else state.heap.get(cell, cell)
    )
    is_learnt: bool | None = True
    if known is not None and (type(value) is Symbol or isinstance(value, (Part, Input))):
        is_learnt = known.get(value)
    if is_learnt is None or isinstance(value, Closure):
        return
    if not (isinstance(value, Symbol) and _may_lead_to_state(cell, value)):
        lowest = 0 if isinstance(cell, Part) and cell.key == SIZE else float("-inf")
        state.heap[cell] = Symbol(cell.name, lowest, is_blurred=is_learnt)


def _may_lead_to_state(cell: Symbol, value: Symbol) -> bool:
    if isinstance(cell, Input) and isinstance(cell.source, Variable):
        return states.holds_state(inference.of_variable(cell.source))
    if not isinstance(cell, Part) or cell.key == SIZE or cell.is_a(PRESENT):
        return False
    if cell.place:
        return states.holds_state(cell.place.type)
    if isinstance(value, Made) and LENGTH in value.fields:  # a list, or a text
        return states.holds_state(value.type)
    return not isinstance(value, Made) or value.type is not None or value.lowest > 0
