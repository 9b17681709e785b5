"""Tells what a function is to the VM, from the way that Go code uses it."""

import re
from itertools import islice
from typing import NamedTuple

from pushcheck.analysis import lexical
from pushcheck.analysis.api import returns_int, returns_int_and_error
from pushcheck.analysis.context import Context
from pushcheck.go import types
from pushcheck.go.expressions import Expressions
from pushcheck.go.focus import Focus
from pushcheck.go.references import Reference, is_returned, mentions, references
from pushcheck.go.scope import Function, Scope, Site, Variable
from pushcheck.go.syntax import Node, children, field, unwrapped

_MOST_CALLERS = 40


def may_be_callback(context: Context, function: Function) -> bool:
    if returns_int(function):
        return context.lua.own_state(function) is not None
    return (
        len(function.results) == 2
        and returns_int_and_error(function)
        and any(map(context.lua.is_state_variable, function.parameters))
        and lexical.pushes(function)
        and any(use.is_sure and not use.call for use in references(function))
    )


def entries(context: Context, function: Function) -> list[Function]:
    """The functions that the VM calls and that return this one's result. It may be one itself."""
    found: list[Function] = []
    pending, seen = [function], {function}
    while pending and len(found) < _MOST_CALLERS:
        current = pending.pop()
        role = context.once(_role, current)
        if role.is_entry:
            found.append(current)
        fresh = [user for user in role.returners if user not in seen]
        seen.update(fresh)
        pending += fresh
    return found


class _Role(NamedTuple):
    is_entry: bool
    returners: tuple[Function, ...] = ()


def _role(context: Context, function: Function) -> _Role:
    has_signature = context.lua.has_callback_signature(function)
    returners: dict[Function, None] = {}
    is_called_for_value = False
    for reference in references(function):
        user = reference.user
        if not reference.call:
            if has_signature or (reference.is_sure and _is_wrapped(context, function, reference)):
                return _Role(is_entry=True)
        elif user and returns_int(user) and is_returned(reference.call, user):
            if has_signature and not reference.is_sure:  # an interface holds it
                return _Role(is_entry=True)
            if user is not function:
                returners[user] = None
        elif reference.is_sure and (function.file.is_test or not reference.site.scope.file.is_test):
            is_ignored = (parent := reference.call.parent) and parent.type == "expression_statement"
            is_called_for_value |= not (
                is_ignored and function.short_name[:1].isupper() and lexical.pushes(function)
            )
    if not returners:
        return _Role(
            has_signature and not is_called_for_value and may_be_callback(context, function)
        )
    return _Role(is_entry=False, returners=tuple(returners))


def _is_wrapped(context: Context, body: Function, reference: Reference) -> bool:
    """Whether a function with another signature is handed to something that returns its count."""
    if not may_be_callback(context, body):
        return False
    if lexical.pushes(body):
        return True
    listed = reference.site.node.parent
    call = listed.parent if listed and listed.type == "argument_list" else None
    if not call:
        return False
    position = children(listed).index(reference.site.node)
    wrapper = types.type_of(types.callee_of(call, reference.site.scope), reference.site.scope)
    function = wrapper.scope.function if wrapper and wrapper.scope else None
    if not function or position >= len(function.parameters):
        return False
    name = re.escape(function.parameters[position].name.encode())
    returns_it = rb"return %s\(|([^\s;{]+?) ?:?= ?%s\((?s:.*)return \1\s" % (name, name)
    return b"LState" in function.source and bool(re.search(returns_it, function.source))


def callers(context: Context, function: Function) -> list[Reference]:
    """Its uses. Tests say nothing about how it is meant to be used, so they are left out."""
    found = references(function)
    outside_tests = (r for r in found if function.file.is_test or not r.site.scope.file.is_test)
    return list(islice((r for r in outside_tests if r.user is not function), _MOST_CALLERS))


def is_run_in_place(context: Context, literal: Function) -> bool:
    """Whether the function around a literal runs it, so that it is checked as a part of that."""
    uses = context.once(callers, literal) if literal.outer else []
    return bool(uses) and all(_runs_in_place(use, literal) for use in uses)


def _runs_in_place(use: Reference, literal: Function) -> bool:
    if use.call:
        return (parent := use.call.parent) is not None and parent.type != "go_statement"
    listed = use.site.node.parent
    call = listed.parent if listed and listed.type == "argument_list" else None
    return call is not None and literal.file.text(children(call)[0]).endswith(".ForEach")


def is_error_handler(function: Function) -> bool:
    """Whether it is the last argument of a PCall, or the Handler of a P."""
    uses = (use.site for use in references(function) if not use.call)
    return any(_handles_errors(use) for use in islice(uses, _MOST_CALLERS))


def _handles_errors(value: Site) -> bool:
    node, scope = value
    holder = node.parent.parent if node.parent else None
    if holder is None:
        return False
    first = scope.file.text(children(holder)[0])
    if holder.type == "short_var_declaration":
        variable = scope.names.get(first)
        return isinstance(variable, Variable) and any(map(_handles_errors, mentions(variable)))
    if first.endswith("NewFunction"):
        return _handles_errors(Site(holder, scope))
    return first.endswith(("PCall", "Handler"))


def lua_name(context: Context, function: Function) -> str | None:
    """The name that it is registered under, where the code around a use of it shows one."""
    for reference in islice(references(function), _MOST_CALLERS):
        is_made = reference.user and reference.site.node.parent and _is_factory(reference)
        if not reference.call and (name := _name_beside(reference.site)):
            return name
        if is_made and reference.user:
            calls = (use for use in islice(references(reference.user), _MOST_CALLERS) if use.call)
            names = {_name_beside(Site(use.call, use.site.scope)) for use in calls if use.call}
            return names.pop() if len(names) == 1 else None
    return None


def _is_factory(reference: Reference) -> bool:
    listed = reference.site.node.parent
    return bool(listed and listed.parent and listed.parent.type == "return_statement")


def _name_beside(site: Site) -> str | None:
    node, scope = site
    for _ in range(7):  # as far out as `{"name": L.NewFunction(wrap(f))}`
        parent = node.parent
        if parent is None or parent.type in ("block", "statement_list"):
            return None
        nearby: list[Node] = []
        if parent.type in ("argument_list", "keyed_element", "literal_value"):
            nearby = [other for other in children(parent) if other.start_byte < node.start_byte]
        elif parent.type == "assignment_statement":
            nearby = children(children(field(parent, "left"))[0])[1:]
        if parent.type == "literal_value":  # a struct with a field for the name
            pairs = [children(other) for other in children(parent) if other.type == "keyed_element"]
            named = [value for key, value in pairs if scope.file.text(key).lower() == "name"]
            nearby = named if pairs else nearby
        if name := next(filter(None, (_string(other, scope) for other in reversed(nearby))), None):
            return name
        node = parent
    return None


def _string(node: Node, scope: Scope) -> str | None:
    node = unwrapped(node)
    if node.type == "call_expression" and scope.file.text(children(node)[0]).endswith("LString"):
        node = types.arguments_of(node)[0]
    is_simple = node.type in ("identifier", "interpreted_string_literal", "raw_string_literal")
    value = Expressions(Focus()).lower(node, scope) if is_simple else None
    return value.decode(errors="replace") if isinstance(value, bytes) else None


def registered_as(context: Context, near: Function, name: str) -> Function | None:
    """The one callback that the package of `near` makes a global of under this name."""
    files, quoted = near.file.package.files, re.escape(f'"{name}"'.encode())
    declared = (
        lexical.name_before(file.code, found.start())
        for file in files
        if name.encode() in file.source
        for found in re.finditer(rb"(?:\s+string)?\s*=\s*%s" % quoted, file.code)
    )
    constants = [word for word in declared if near.file.find(word.decode(errors="replace"))]
    spellings = b"|".join([quoted, *constants])
    registration = (
        rb"(?i:SetGlobal|register\w*)\s*\(\s*(?:[^\s,\"()]+\s*,\s*)?(?:%s)\s*,\s*"
        rb"(?:[^,(){}]+NewFunction\s*\(\s*)?"
    )
    found = [
        (file, match.end())
        for file in files
        if any(spelling in file.source for spelling in (name.encode(), *constants))
        for match in re.finditer(registration % spellings, file.code)
    ]
    if len(found) != 1:
        return None
    file, start = found[0]
    node = file.root.descendant_for_byte_range(start, start + 1)
    while node and node.parent and node.parent.start_byte == start:
        node = node.parent
    if node is None:
        return None
    scope = file.scope_at(node)
    meant = types.type_of(node, scope) if node.type != "func_literal" else None
    function = meant.scope.function if meant and meant.scope else scope.function
    is_it = function and function.node == (meant.node if meant else node)
    return function if is_it and function and context.lua.has_callback_signature(function) else None
