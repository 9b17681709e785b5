"""Lua's tables and globals: their sizes, and which Go function each name is given."""

from itertools import product

from pushcheck.analysis import reach
from pushcheck.analysis.domain.stack import Act, new_state
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    ELEMENT,
    ITEM,
    SIZE,
    TRUTH,
    TYPE,
    Input,
    Made,
    Part,
    Symbol,
    blurred,
    has_key,
    not_nil,
)
from pushcheck.analysis.domain.values import Closure, Value
from pushcheck.analysis.interpreter import boxes, closures
from pushcheck.analysis.interpreter.events import Examined, Fetched, Filled, Named
from pushcheck.analysis.interpreter.invocation import Effect, Invocation
from pushcheck.analysis.interpreter.run import Returns, Run
from pushcheck.go import types
from pushcheck.go.ir import NIL, Assign, Call, Loop, Operation
from pushcheck.go.scope import Variable

GLOBALS, PRELOADED, MODULES = ".globals", ".preloaded", ".modules"  # tables that a state has
ENTRY = "entry"  # starts the key of a part: what a table has under a name


def entry(table: Symbol, name: Value | None) -> Part:
    return table.cell((ENTRY, name), 1)


def is_globals(table: Value) -> bool:
    return has_key(table, GLOBALS)


def is_looked_up(value: Value | None) -> bool:
    return isinstance(value, Part) and value.is_a(ENTRY)


def global_name(value: Value | None) -> bytes | None:
    """Of a value that was read from a global which this path has not set."""
    if not (isinstance(value, Part) and value.is_a(ENTRY) and isinstance(value.whole, Part)):
        return None
    name = value.subject
    return name if value.whole.key == GLOBALS and isinstance(name, bytes) else None


def required(run: Run, state: State, key: Symbol, name: Value | None) -> Value | None:
    """What `require` gives for a module that this path has preloaded."""
    name = None if name is None else boxes.unboxed(name)
    loader = boxes.closure_in(state.heap.get(entry(key.cell(PRELOADED), name)))
    if not loader or run.is_running(loader.function):
        return None
    frame = new_state()
    receivers = [loader.receiver or Symbol()] if loader.function.receiver else []
    exits = run.aside(loader.function, state, [*receivers, frame])
    if len(exits) != 1 or not (pushed := exits[0].state.stack(frame).slots):
        return None
    state.heap = exits[0].state.heap
    return pushed[-1].value


def _own_table(site: Invocation, name: str) -> Symbol:
    return site.run.stack_key(site.receiver).cell(name)


def _operands(site: Invocation) -> list[Value]:
    """The table first, whether it is the receiver or an argument."""
    values = site.arguments if site.target.is_of_state else [site.receiver, *site.arguments]
    return [*map(boxes.unboxed, values), Symbol(), Symbol(), Symbol()]


def _get(site: Invocation, table: Value, name: Value) -> Returns:
    if not (isinstance(table, Symbol) and isinstance(name, (bytes, Input))):
        if site.run.precision.is_sliced and any(type(each) is Named for each in site.run.events):
            site.run.require(name)
        site.run.events.append(Fetched(table, None))
        return site.gives(Symbol().cell((ITEM, table), 1) if site.run.learns else not_nil())
    site.run.events.append(Fetched(table, name))
    cell = entry(table, name)
    return site.gives(site.state.heap.get(cell, cell))


def name_entry(run: Run, state: State, named: Named) -> None:
    """Only functions are kept, and whatever a helper's caller may turn out to pass."""
    act, table, name, value, _ = named
    is_function = boxes.go_function(value) is not None
    if is_function:
        run.require(table, *[name] * run.purpose.is_summary)  # see `shortcuts` for other runs
    if not isinstance(table, Symbol):
        return
    if is_function or (run.purpose.is_summary and isinstance(value, Input)):
        is_certain = act.via.site.scope.is_unconditional and not run.frames[0].exits
        if run.purpose.is_summary and not is_certain:  # the caller's function may be kept
            run.events.append(Fetched(table, name))
        run.events.append(named._replace(act=_spelling(run, act, name)))
    if isinstance(name, bytes) and not run.purpose.is_summary:
        cell = entry(table, name)
        if is_function:
            state.heap[cell] = value
        elif state.heap.pop(cell, None) is not None:
            run.events.append(Fetched(table, name))
    if not is_function and run.learns:
        fill(run, state, table, name)


def fill(run: Run, state: State, table: Symbol, name: Value) -> None:
    if not (isinstance(name, bytes) or (isinstance(name, Symbol) and not name.born)):
        return  # no caller can have tested this entry
    if run.purpose.is_summary:
        run.events.append(Filled(table, name))
    for tested in entry(table, name).cells:
        _forget_if_absent(tested, state)


def forget_absent(state: State) -> None:
    for form in state.facts:
        if isinstance(tested := form[0][0], Part) and is_looked_up(tested.whole):
            _forget_if_absent(tested, state)


def _forget_if_absent(tested: Part, state: State) -> None:
    """An entry that a test has left nil or false may be set, as when it is loaded on first use."""
    ranges = state.facts.get(tested.terms) if tested.key in (TYPE, TRUTH) else None
    if ranges and ranges[0][0] <= 0 <= ranges[0][1] and tested.whole not in state.heap:
        state.heap[tested.whole] = Symbol(lowest=1, is_blurred=True)


def _spelling(run: Run, act: Act, name: Value) -> Act:
    """A local closure that registers many names does it through the call that spells each."""
    call = run.frames[1].call if len(run.frames) > 1 else None
    return act._replace(via=call) if call and name in call.arguments else act


def _set(site: Invocation, table: Value, name: Value, value: Value) -> None:
    act, state = site.run.act(site.call), site.state
    name_entry(site.run, state, Named(act, table, name, value, state.trail))


def set_entry(site: Invocation) -> Returns:
    table, name, value, *_ = _operands(site)
    _set(site, table, name, value)
    return site.gives() if isinstance(name, bytes) else resize(site)


def resize(site: Invocation) -> Returns:
    table = _operands(site)[0]
    if isinstance(table, Made) and _may_measure(site.run):  # code in sight decides its size
        is_filled = site.call.name == "Append" and _is_never_nil(site.lua_argument(0))
        site.state.heap[table.cell(SIZE)] = Symbol(lowest=int(is_filled), is_blurred=True)
    elif isinstance(table, Symbol) and any(
        cell.key == SIZE
        for cell in table.cells
        if site.state.facts.mentions(cell)
        or cell in site.state.limits
        or cell in site.state.heap
        or cell in site.state.variables.values()
    ):
        site.state.heap[table.cell(SIZE)] = Symbol(lowest=0, is_blurred=True)
    return site.gives(not_nil())


def _may_measure(run: Run) -> bool:
    """Otherwise a size would only keep paths from joining."""
    return run.learns and any(reach.has_effect(f.function, "table_size") for f in run.frames)


def _is_never_nil(value: Value) -> bool:
    return boxes.lua_type_of(value) not in ("", "nil")


def table_size(site: Invocation) -> Returns:
    if site.run.precision.is_sliced:
        return site.gives(blurred())
    return site.gives(site.state.load(_operands(site)[0], SIZE))


def set_global(site: Invocation) -> Returns:
    _set(site, _own_table(site, GLOBALS), site.argument(0), boxes.unboxed(site.argument(1)))
    return site.gives()


def _register(site: Invocation, table: Value, name: Value, function: Value) -> None:
    closures.store(site.run, function, site.state)
    _set(site, table, name, boxes.lua_function(function))


def register(site: Invocation, table: str = GLOBALS) -> Returns:
    _register(site, _own_table(site, table), site.argument(0), site.argument(1))
    return site.gives()


def set_functions(site: Invocation, table: Value | None = None) -> Returns:
    table, functions = site.argument(0) if table is None else table, site.argument(1)
    site.run.require(functions)
    for key, function in functions.fields.items() if isinstance(functions, Made) else ():
        if type(key) is tuple and key[0] == ELEMENT:
            _register(site, table, key[1], function)
    return site.gives(table)


def register_module(site: Invocation) -> Returns:
    """The functions go in a new table. The global keeps the first one that has the name."""
    table, name, functions = not_nil(), site.argument(0), site.argument(1)
    if functions is not NIL:
        _register(site, _own_table(site, MODULES), name, functions)
        site.state.heap.setdefault(entry(_own_table(site, GLOBALS), name), table)
    return set_functions(site, table)


def wrap_function(site: Invocation) -> Returns:
    closures.store(site.run, site.argument(0), site.state)
    return site.gives(boxes.lua_function(site.argument(0)))


def wrap_value(site: Invocation) -> Returns:
    """gopher-luar makes a Lua function of a Go one."""
    value = site.argument(1)
    if types.kind_of(site.call.argument_type(1)) != "func":
        return site.gives(not_nil())
    closures.store(site.run, value, site.state)
    return site.gives(boxes.lua_function(value))


def create(site: Invocation) -> Returns:
    return site.gives(boxes.new_lua_value(site.target.model.result.removeprefix("*lua.L").lower()))


def for_each(site: Invocation) -> Returns:
    """Calls a function any number of times, on the same frame."""
    run, state, (table, visit, *_) = site.run, site.state, _operands(site)
    run.require(visit)
    run.events.append(Fetched(table, None))
    if not isinstance(visit, Closure):
        return site.gives()
    (visitor, visited, key), loop = run.context.program.once(_visits, site.call)
    state.variables |= {visitor: visit, visited: table}
    ends = run.loop(loop, state)
    for after, variable in product(ends, (visited, key)):
        after.variables.pop(variable, None)
    return [(after, []) for after in ends]


def _visits(call: Call) -> tuple[list[Variable], Loop]:
    variables = visitor, visited, key = [Variable("", call.site.scope) for _ in range(3)]
    next_key = Assign((key,), (Operation("table_key", (visited,), *call.site),), declares=True)
    visit = Assign((), (Call(call.site, "", visitor, None, (key, None), []),))
    return variables, Loop(None, [next_key, visit], call.site, is_counted=True)


def _lua_value(site: Invocation) -> Returns:
    """What it gives for a value, such as its metatable, may tell the type of that."""
    site.run.events += [Examined(each) for each in site.arguments if isinstance(each, Part)]
    return site.gives(not_nil())


EFFECTS: dict[str, Effect] = {
    "get_entry": lambda site: _get(site, *_operands(site)[:2]),
    "get_global": lambda site: _get(site, _own_table(site, GLOBALS), site.argument(0)),
    "get_metatable": lambda site: _get(site, _own_table(site, ".metatables"), site.argument(0)),
    "preload": lambda site: register(site, PRELOADED),
    "lua_value": _lua_value,
    **{
        effect.__name__: effect
        for effect in (
            *(set_entry, resize, table_size, set_global, register, set_functions),
            *(register_module, wrap_function, wrap_value, create, for_each),
        )
    },
}
