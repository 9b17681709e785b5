"""What the hook must know of a function to tell how far a change goes, and text cannot show."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

from pushcheck.analysis import asides, reach, states
from pushcheck.analysis.models.catalog import (
    CALLS_LUA,
    LIBRARIES,
    REGISTERS,
    with_effect,
)
from pushcheck.analysis.models.standard import INTERFACE_METHODS
from pushcheck.analysis.sift.vocabulary import API, SMALL
from pushcheck.analysis.targets import target_of
from pushcheck.files.declarations import Declaration, words
from pushcheck.files.edits import Change
from pushcheck.files.workspace import Workspace
from pushcheck.go import flow, inference, layout, names, texts, types, uses
from pushcheck.go.errors import DamagedError, TooDeepError
from pushcheck.go.program import File, Program
from pushcheck.go.scope import Function, Site, Variable, scope_at
from pushcheck.go.syntax import children
from pushcheck.go.usage import Assigned, Called, Derived, Listed, Passed, Returned, Stored
from pushcheck.go.uses import Use
from pushcheck.model import Span

_MOST_HOPS = 8
_READING = suppress(DamagedError, TooDeepError, RecursionError)
_GIVES_NAME = frozenset({*REGISTERS, "set_entry"}) - {"wrap_function"}
_CALLS_LUA = frozenset(name.encode() for name in with_effect(*CALLS_LUA))
_RUN_UNNAMED = frozenset(name.encode() for name in INTERFACE_METHODS)
_DROPS_TEXT = ("exit", "ask", "search", "order")
_TAKES_MAP = ("register_module", "set_functions")


class Insight:
    """Of code that cannot be read, it says what makes the hook check more."""

    def __init__(self, workspace: Workspace) -> None:
        self._program = Program(workspace, LIBRARIES)
        self._may_touch_lua = workspace.may_touch_lua
        self._ways_to = cache(self._find_ways_to)
        self._lookups = cache(self._find_lookups)

    def callback_at(self, spot: Span) -> tuple[Span, list[Span]] | None:
        if not self._may_touch_lua(spot.path):
            return None
        with _READING:
            function = self._site_at(spot).scope.function
            while function and not _is_callback_around(function, spot):
                function = function.outer
            if function:
                return function.site.span, self._ways_to(function)
        return None

    def is_opaque(self, function: Declaration) -> bool:
        if asides.is_short(layout.size(function.code), has_results=bool(function.results.strip())):
            return False
        if not self._may_touch_lua(function.path):
            return True
        with _READING:
            if found := self._function(function):
                return not (
                    asides.may_be_followed(found) or asides.may_be_followed_with_care(found)
                )
        return False

    def may_become_opaque(self, change: Change) -> bool:
        was_small = not change.old or layout.size(change.old.code) <= SMALL
        return was_small or not API.isdisjoint(words(change.lines))

    def is_run_unnamed(self, method: Change) -> bool:
        return bool(_RUN_UNNAMED & method.versions[0].names and API & words(method.lines))

    def touches_state(self, function: Declaration) -> bool:
        if not self._may_touch_lua(function.path):
            return False
        with _READING:
            if found := self._function(function):
                return reach.touches_state(found)
        return True

    def may_be_given_behaviour(self, function: Declaration) -> bool:
        """A function to wrap, or a constant to test."""
        with _READING:
            if found := self._function(function):
                kinds = {types.kind_of(inference.of_variable(each)) for each in found.parameters}
                may_wrap = not kinds.isdisjoint(("func", ""))
                return may_wrap or any(map(flow.may_get_only_constants, found.parameters))
        return True

    def may_be_method_of(self, folder: str, name: Span) -> bool:
        with _READING:
            node, scope = self._site_at(name)
            if not (node.parent and node.parent.type in names.SELECTORS):
                return False
            member = inference.member_of(node.parent, scope)
            if not member or types.kind_of(member.owner) == "interface":
                return not names.entities(node.parent, scope)
            return any(each.file.package.folder == folder for each in member.methods)
        return True

    def _function(self, declared: Declaration) -> Function | None:
        return self._site_at(Span(declared.path, declared.start, declared.start + 1)).scope.function

    def _site_at(self, spot: Span) -> Site:
        file = self._program.file(spot.path)
        tree = file.tree_at(min(spot.start, len(file.source) - 1))
        node = tree.descendant_for_byte_range(spot.start, spot.end) or tree
        return Site(node, scope_at(file, node))

    def _find_ways_to(self, callback: Function) -> list[Span]:
        found = uses.of_function(callback)
        return [way.site.span for use in found for way in self._ends(use, None, _MOST_HOPS)]

    def _ends(self, value: Use, key: bytes | None, hops: int) -> Iterator[Use]:
        """Where a callback is called, is looked up by its Lua name, or is lost from sight.

        `key` is its name, once it is in a map or has been given to a helper with one.
        """
        role = value.role
        if isinstance(role, Passed) and (name := _name_given(role, key)):
            yield from self._lookups(name)
            return
        if isinstance(role, Listed):
            key = None if key else texts.constant(role.key)
        elif isinstance(role, Passed) and target_of(role.call).functions:
            key = key or _text_before(role)
        if not hops or (further := _onwards(value, key)) is None:
            yield value
            return
        for each in further:
            yield from self._ends(each, key, hops - 1)

    def _find_lookups(self, name: bytes) -> list[Use]:
        program = self._program
        return [
            use
            for file in program.files_with(name)
            if any(quote + name + quote in file.source for quote in (b'"', b"`"))
            if b"const" in file.source or program.once(_may_use_api, file)
            for use in texts.uses_of(file, name)
            if program.once(_may_use_api, use.site.scope.file) and _may_look_up(use)
        ]


def _is_callback_around(function: Function, spot: Span) -> bool:
    body = function.body
    is_inside = body is not None and body.start_byte <= spot.start and spot.end <= body.end_byte
    return is_inside and states.has_callback_signature(function)


def _onwards(value: Use, key: bytes | None) -> Iterable[Use] | None:
    """The other expressions that give a value, or hold it. None if they are not all known."""
    match value.role:
        case None if key and (element := _ranged_into(value.site)):
            return uses.of_place(element)
        case Passed(call) if target_of(call).model.effect == "wrap_function":
            return [Use(call.site)]
        case Passed(call, position) if helpers := target_of(call).functions:
            given = [each.parameters[position:] for each in helpers if not each.is_variadic]
            if len(given) == len(helpers) and all(given):
                return (use for parameter, *_ in given for use in uses.of_place(parameter))
        case Listed(literal, place=None) if key:
            return [Use(literal)]
        case Derived(result, is_address=False):
            return [Use(result)]
        case Stored(Variable(kind="variable") as variable):
            return uses.of_place(variable)
        case Assigned():
            return []
        case Returned(factory) if len(factory.results) == 1:
            roles = [use.role for use in uses.of_function(factory)]
            if len(calls := [each.call for each in roles if isinstance(each, Called)]) == len(
                roles
            ):
                return [Use(call.site) for call in calls]
    return None


def _ranged_into(whole: Site) -> Variable | None:
    """The variable `v` in `for k, v := range whole`."""
    clause = whole.node.parent
    if not (clause and clause.type == "range_clause"):
        return None
    for name in children(clause.child_by_field_name("left"))[1:]:
        found = whole.scope.local(whole.scope.file.text(name), clause.end_byte)
        if isinstance(found, Variable) and found.kind == "range":
            return found
    return None


def _name_given(function: Passed, key: bytes | None) -> bytes | None:
    call, position = function
    effect = target_of(call).model.effect
    if not (position and effect in _GIVES_NAME):
        return None
    if effect in _TAKES_MAP or isinstance(call.arguments[position - 1], Variable):
        return key
    return _text_before(function)


def _text_before(value: Passed) -> bytes | None:
    return texts.constant(value.call.arguments[value.position - 1]) if value.position else None


def _may_use_api(file: File) -> bool:
    names_lua = file.program.workspace.relevance.names_lua
    return names_lua(file.path) or not _CALLS_LUA.isdisjoint(words(file.source))


def _may_look_up(text: Use) -> bool:
    """Not if it is only compared or printed, is a key in a literal, or gives something a name."""
    holder, role = text.site.node.parent, text.role
    pair = holder.parent if holder else None
    if pair is not None and pair.type == "keyed_element" and pair.children[0] == holder:
        return False
    if isinstance(role, Listed) and not text.site.scope.function:
        return False  # any code may change a package's list, so no run knows what it holds
    if not isinstance(role, Passed):
        return role is not None
    target = target_of(role.call)
    if target.model.effect in _GIVES_NAME:
        return role.position != len(role.call.arguments) - 2  # the value follows its name
    return target.kind != "unseen" and target.model.effect not in _DROPS_TEXT
