"""Where each function is registered, under which names, and in which module.

The index is followed forwards, from a function to the table that it is put in, and from that
table to the name that Lua has for it.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pushcheck.analysis.checks import roles
from pushcheck.analysis.checks.trials import attempt
from pushcheck.analysis.interpreter import boxes, tables
from pushcheck.analysis.interpreter.events import Named
from pushcheck.analysis.interpreter.run import PLAIN, Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import flow, inference, places, texts, types, usage, uses
from pushcheck.go.expressions import lowered
from pushcheck.go.ir import Call, Expression
from pushcheck.go.places import Place
from pushcheck.go.program import Package
from pushcheck.go.scope import Function, Site, Variable
from pushcheck.go.usage import Called, Derived, Listed, Passed, Returned, Stored
from pushcheck.go.uses import Use

_MOST_HOPS = 7
_SETS_GLOBAL = ("register", "set_global")
_WRAPS = ("wrap_function", "wrap_value")


class Registration(NamedTuple):
    name: str
    table: Site | None = None  # or the Go map that fills one; None for a global, or if not known
    is_loader: bool = False  # `name` is what `require` is given


def of(_: Context, function: Function) -> list[Registration]:
    """The nearest first. A literal that a factory makes under several names has none of its own."""
    values = [use for use in uses.of_function(function) if not isinstance(use.role, Called)]
    values.sort(key=lambda use: use.site.is_in_test)
    return [found for use in values for found in _registrations(use, _MOST_HOPS)]


def lua_name(context: Context, function: Function) -> str | None:
    return next((each.name for each in context.once(of, function)), None)


def module(context: Context, function: Function) -> str | None:
    """That which has it under `lua_name`. For a method, it is the name of the metatable."""
    table = next((each.table for each in context.once(of, function)), None)
    return _name_of_table(context, table, _MOST_HOPS) if table else None


def global_function(
    context: Context, package: Package, name: bytes, with_tests: bool
) -> Function | None:
    """The Go function in a global that a package sets in just one place."""
    files = package.files if with_tests else package.sources
    found = (use for file in files for use in texts.uses_of(file, name))
    calls = {r.call.site for use in found if isinstance(r := use.role, Passed) and _may_set(r)}
    site = calls.pop() if len(calls) == 1 else None
    if not (site and (user := site.scope.function)):
        return None
    result = context.once(attempt, user, roles.may_be_callback(user), PLAIN)
    closures = {
        boxes.closure_in(each.value)
        for each in result.observed(Named)
        if each.name == name and tables.is_globals(each.table)
    }
    closure = closures.pop() if len(closures) == 1 else None
    return closure.function if closure else None


def _may_set(name: Passed) -> bool:
    """Whether the call that is given a name is also given a function for it."""
    call, target = name.call, target_of(name.call)
    if target.kind == "model":
        return target.model.effect in _SETS_GLOBAL
    later = map(call.argument_type, range(name.position + 1, len(call.arguments)))
    return any(e and (types.kind_of(e) == "func" or e.qualified == "lua.LFunction") for e in later)


def _registrations(value: Use, hops: int) -> list[Registration]:
    role = value.role
    if found := _registered_by(role):
        return [found]
    further = _onwards(value) if hops else []
    if isinstance(role, Passed) and _may_wrap(role.call):
        further = [Use(role.call.site)]
    elif isinstance(role, Listed):
        further = [Use(role.literal)]
    found_further = [each for use in further for each in _registrations(use, max(hops - 1, 0))]
    is_shared = isinstance(role, Returned) and len({each.name for each in found_further}) > 1
    return [] if is_shared else found_further


def _may_wrap(call: Call) -> bool:
    target = target_of(call)
    return target.kind != "model" or target.model.effect in _WRAPS


def _registered_by(role: usage.Role) -> Registration | None:
    match role:
        case Passed(call, position):
            effect = target_of(call).model.effect
            if effect not in ("", "set_entry", "preload", *_SETS_GLOBAL):
                return None
            name = next(filter(None, map(_text, reversed(call.arguments[:position]))), None)
            table = _table_of(call) if effect == "set_entry" else _table_among(call)
            return Registration(name, table, effect == "preload") if name else None
        case Listed(literal, key) if _is_map(role):
            return Registration(name, literal) if (name := _text(key)) else None
        case Listed(siblings=siblings):  # a struct with a field for the name
            labelled = [site for key, site in siblings if key.lower() == "name"]
            found = (_text(lowered(site)) for site in labelled or [site for _, site in siblings])
            names = [each for each in found if each and (labelled or each.isidentifier())]
            return Registration(names[0]) if len(names) == 1 else None
        case Stored(key=key) if name := _text(key):
            return Registration(name)
    return None


def _is_map(role: Listed) -> bool:
    written = inference.type_of(*role.literal)
    is_struct = written is not None and types.kind_of(types.underlying(written)) != "map"
    return not (role.siblings or role.place or is_struct)


def _table_of(call: Call) -> Site | None:
    """That in which a call of the API sets an entry."""
    if target_of(call).is_of_state:
        return call.argument(0)
    return Site(call.operand, call.site.scope) if call.operand else None


def _table_among(call: Call) -> Site | None:
    """The only one that a helper is given."""
    typed = ((at, call.argument_type(at)) for at in range(len(call.arguments)))
    found = [at for at, each in typed if each and each.qualified == "lua.LTable"]
    return call.argument(found[0]) if len(found) == 1 else None


def _onwards(value: Use) -> list[Use]:
    """The other expressions that give the same value."""
    match value.role:
        case Derived(result):
            return [Use(result)]
        case Stored(place) if place:
            return list(uses.of_place(place))
        case Returned(function, position=0):
            calls = (use.role for use in uses.of_function(function) if use.is_sure)
            return [Use(role.call.site) for role in calls if isinstance(role, Called)]
    return []


def _name_of_table(context: Context, table: Site, hops: int) -> str | None:
    """None also where it has several names."""
    if not hops:
        return None
    if place := places.place_of(table):
        return context.once(_name_in_place, place, hops)
    return _only({_name_at_source(context, table, hops), *_names_given(context, Use(table), hops)})


def _name_in_place(context: Context, place: Place, hops: int) -> str | None:
    found: set[str | None] = set()
    if isinstance(place, Variable) and not place.is_global and uses.is_reassigned(place):
        return None  # it stands for several tables in turn
    with suppress(flow.OpenEndedError):
        found.update(_name_at_source(context, each, hops) for each in flow.sources(place))
    found.update(name for use in uses.of_place(place) for name in _names_given(context, use, hops))
    return _only(found)


def _name_at_source(context: Context, table: Site, hops: int) -> str | None:
    """For one that is made or looked up by its name."""
    if places.place_of(table):
        return _name_of_table(context, table, hops - 1)
    call = lowered(table)
    if not (isinstance(call, Call) and call.arguments):
        return None
    effect = target_of(call).model.effect
    if effect == "set_functions":
        return _name_of_table(context, call.argument(0), hops - 1)
    is_by_name = effect in ("register_module", "get_global", "get_metatable")
    return _text(call.arguments[0]) if is_by_name else None


def _names_given(context: Context, table: Use, hops: int) -> Iterator[str | None]:
    """By the code that a table, or a map of functions, is handed to."""
    role = table.role
    if not isinstance(role, Passed):
        for each in _onwards(table) if hops else ():
            yield from _names_given(context, each, hops - 1)
        return
    call, effect = role.call, target_of(role.call).model.effect
    if effect == "set_functions" and role.position == 0:
        yield from _names_given(context, Use(call.site), hops)
    elif effect == "set_functions":
        yield _name_of_table(context, call.site, max(hops - 1, 0))
    elif effect in ("register_module", "set_global"):
        yield _text(call.arguments[0])
    elif effect == "push" and table.user:
        yield from (each.name for each in context.once(of, table.user) if each.is_loader)
    elif effect == "set_entry" and (entry := _registered_by(role)) and entry.table:
        outer = _name_of_table(context, entry.table, max(hops - 1, 0))
        yield outer if entry.name == "__index" else outer and f"{outer}.{entry.name}"


def _only(names: set[str | None]) -> str | None:
    known = names - {None}
    return known.pop() if len(known) == 1 else None


def _text(expression: Expression) -> str | None:
    return (texts.constant(expression) or b"").decode(errors="replace") or None
