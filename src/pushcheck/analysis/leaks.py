"""Decides whether what a Go caller leaves on a stack stays there for good."""

import re
from collections.abc import Iterator

from pushcheck.analysis import lexical, roles
from pushcheck.analysis.context import Context
from pushcheck.analysis.faults import Fault
from pushcheck.analysis.leftovers import Leftover, leftovers
from pushcheck.go import syntax, types
from pushcheck.go.ir import Call
from pushcheck.go.program import File
from pushcheck.go.references import Reference
from pushcheck.go.scope import Function, Site, Type
from pushcheck.go.syntax import children

_MOST_LEVELS = 5
_RESET = rb"\.\s*(?:SetTop\s*\(\s*0\s*\)|Pop\s*\([^()]*\.\s*GetTop\s*\(\s*\)\s*\))"


def leaks(context: Context, function: Function) -> list[Fault]:
    """One for each Lua call at most."""
    found: list[Fault] = []
    reported: set[Call] = set()
    for left in context.once(leftovers, function):
        act, stack = left.slots.act, left.stack
        causes = {act.via, stack.last_call.act.via if stack.last_call else act.via}
        if left.slots.origin == "push":  # the function and its arguments are left together
            causes.add(stack.slots[0].act.via)
        if causes & reported or (left.piles_up and function.file.is_test):
            continue
        if act.helper and (not left.is_handled or _is_handled_in(context, act.helper, act.call)):
            continue  # the helper is the one to report
        if _stays(context, function, left, left.is_handled):
            reported |= causes
            slots = tuple(slots for slots in stack.slots if slots.act.via is act.via)
            fault = Fault(
                "result-not-popped", act.via.site, left.exit.state.trail, stack, 0, slots, act
            )
            found.append(fault._replace(exit=left.exit.site))
    return found


def _is_handled_in(context: Context, helper: Function, call: Call) -> bool:
    theirs = context.once(leftovers, helper)
    return any(left.slots.act.call is call and left.is_handled for left in theirs)


def _stays(
    context: Context, function: Function, left: Leftover, is_handled: bool, level: int = 0
) -> bool:
    """Whether some chain of callers never removes it."""
    if left.piles_up and left.slots.is_unbounded and is_handled:
        return True  # the stack overflows before any caller gets to it
    if function.name in ("init", "main"):  # it runs once
        return left.piles_up
    if left.key.root.born:  # no caller can reach the state
        return not _is_reset_elsewhere(function, left)
    uses = context.once(roles.callers, function)
    callers = [use.user for use in uses if use.call and use.is_sure and not _is_started(use)]
    if not callers:
        is_lost = _is_lost_at_the_top(context, function, left, is_handled, level)
        return is_lost and not _is_reset_elsewhere(function, left)
    for caller in dict.fromkeys(_runner(context, each) for each in callers if each):
        is_callback = roles.may_be_callback(context, caller) and context.once(roles.entries, caller)
        if is_callback or level == _MOST_LEVELS:
            continue  # the VM discards what a callback leaves
        same = (
            each
            for each in context.once(leftovers, caller)
            if each.slots.act.call is left.slots.act.call
        )
        # A caller that handles what its helper does not is the one to report.
        above = next((each for each in same if is_handled or not each.is_handled), None)
        if above and _stays(context, caller, above, is_handled, level + 1):
            return True
    return False


def _is_lost_at_the_top(
    context: Context, function: Function, left: Leftover, is_handled: bool, level: int
) -> bool:
    """For a function that nothing in sight calls. Unless it is a wrapper, nobody will pop."""
    uses = context.once(roles.callers, function)
    inputs = [context.symbol(variable, variable.name) for variable in function.parameters]
    if started := next(filter(_is_started, uses), None):
        outer = started.user  # which may wait for the goroutine, and then take the results
        is_awaited = outer and not is_handled and lexical.takes_from_top(outer.source)
        return not (is_awaited or (outer and left.key in inputs and b"NewState(" in outer.source))
    if uses and left.key in inputs:
        return False  # whoever it is handed to brings the state, and may reset it
    if function.is_literal:
        return any(map(_outlives, uses))
    is_abandoned = level > 0 and left.key.root not in inputs and not _only_forwards(function)
    return is_handled or left.piles_up or is_abandoned


def _runner(context: Context, function: Function) -> Function:
    while function.outer and context.once(roles.is_run_in_place, function):
        function = function.outer
    return function


def _is_started(use: Reference) -> bool:
    return bool(use.call and use.call.parent and use.call.parent.type == "go_statement")


def _outlives(use: Reference) -> bool:
    """Whether a literal runs on its own, after the function around it has returned."""
    parent = use.site.node.parent
    holder = parent.parent if parent else None
    if holder and holder.type == "call_expression":
        return use.site.scope.file.text(children(holder)[0]) == "reflect.MakeFunc"
    return holder is not None and holder.type == "return_statement"


def _only_forwards(function: Function) -> bool:
    return bool(function.results) and len(syntax.statements(function.body or function.node)) == 1


def _is_reset_elsewhere(function: Function, left: Leftover) -> bool:
    """Whether some code of the package empties the stack in a field or variable of this name."""
    key, call = left.key, left.slots.act.call
    name = key.key if isinstance(key.key, str) else "" if key.born else key.name
    if not name or not (key.whole or function.file.find(name)):
        return False
    files = function.file.package.files
    if not any(b"Top" in file.source and re.search(_RESET, file.code) for file in files):
        return False
    owner = _owner(Site(call.operand, call.site.scope)) if call.operand else None
    return any(
        not function.contains(site) and (owner is None or _owner(site) in (None, owner))
        for file in files
        for site in _resets(file, name)
    )


def _resets(file: File, name: str) -> Iterator[Site]:
    """The expressions that end in this name, and whose stack is emptied."""
    for found in re.finditer(syntax.whole_word(name), file.code):
        if word := file.root.descendant_for_byte_range(*found.span()):
            node = word.parent if word.type == "field_identifier" and word.parent else word
            if _is_emptied(site := Site(node, file.scope_at(node))):
                yield site


def _is_emptied(state: Site) -> bool:
    """Right there, under the name of a variable that it is put in, or by a helper."""
    node, scope = state
    if re.compile(_RESET).match(scope.file.code, node.end_byte):
        return True
    holder = node.parent.parent if node.parent else None
    if not (holder and scope.function):
        return False
    if holder.type == "short_var_declaration":
        alias = scope.file.text(children(holder)[0])
        return bool(re.search(syntax.whole_word(alias) + _RESET, scope.function.code))
    helpers = types.entities(children(holder)[0], scope) if holder.type == "call_expression" else ()
    return any(isinstance(each, Function) and re.search(_RESET, each.code) for each in helpers)


def _owner(state: Site) -> Type | None:
    """The struct that has the field, if it is one."""
    is_field = state.node.type == "selector_expression"
    return types.type_of(children(state.node)[0], state.scope) if is_field else None
