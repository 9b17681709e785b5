"""Tells what a function is to the VM, from the way that Go code uses it."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks.trials import attempt
from pushcheck.analysis.interpreter.events import Entered
from pushcheck.analysis.interpreter.run import PLAIN, Context
from pushcheck.analysis.models.standard import RUN_ONCE
from pushcheck.analysis.targets import target_of
from pushcheck.go import names, uses
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called, Derived, Ignored, Listed, Passed, Returned, Role, Stored
from pushcheck.go.uses import Use

_MOST_ENTRIES = 40
_MOST_USES = 200
_MOST_HOPS = 4


def may_be_callback(function: Function) -> bool:
    """By its signature. A wrapper may turn `(int, error)` into a count or a Lua error."""
    if len(function.results) not in (1, 2):
        return False
    if names.is_in_fork(function):  # the VM's own code returns many other numbers
        return states.has_callback_signature(function)
    if (results := states.result_names(function)) == ["int", "error"]:
        return any(map(states.is_state_variable, function.parameters))
    return results == ["int"] and states.own_state(function) is not None


def entries(context: Context, function: Function) -> list[Function]:
    """The functions that the VM calls and that return this one's result. It may be one itself."""
    found: list[Function] = []
    pending, seen = [function], {function}
    while pending and len(found) < _MOST_ENTRIES:
        current = pending.pop()
        role = context.once(_role, current)
        found += [current] * role.is_entry
        fresh = [user for user in role.returners if user not in seen]
        seen.update(fresh)
        pending += fresh
    return found


def is_callback(context: Context, function: Function) -> bool:
    return may_be_callback(function) and bool(context.once(entries, function))


class _Role(NamedTuple):
    is_entry: bool
    returners: tuple[Function, ...] = ()


def _role(context: Context, function: Function) -> _Role:
    has_signature = states.has_callback_signature(function)
    returners: dict[Function, None] = {}
    is_called_for_value = False
    for use in uses.of_function(function):
        role, user = use.role, use.user
        if not isinstance(role, Called):
            if has_signature or (use.is_sure and _is_wrapped(context, function, use)):
                return _Role(is_entry=True)
        elif user and states.returns_int(user) and is_returned(Use(role.call.site)):
            if has_signature and not use.is_sure:  # an interface holds it
                return _Role(is_entry=True)
            returners |= {} if user is function else {user: None}
        elif use.is_sure and (function.file.is_test or not use.site.is_in_test):
            is_ignored = isinstance(Use(role.call.site).role, Ignored)
            is_called_for_value |= not (
                is_ignored and function.is_exported and reach.moves_stack(function)
            )
    if returners:
        return _Role(is_entry=False, returners=tuple(returners))
    return _Role(has_signature and not is_called_for_value)


def is_returned(value: Use, hops: int = _MOST_HOPS) -> bool:
    """Whether a value may be, or be added to, what the function around it returns."""
    match value.role:
        case Returned(position=0):
            return True
        case Derived(result, is_address=False):
            return is_returned(Use(result), hops)
        case Stored(Variable() as variable) if hops and value.user:
            further = (is_returned(each, hops - 1) for each in uses.of_place(variable))
            return variable in value.user.results or (not variable.is_global and any(further))
    return False


def _is_wrapped(context: Context, body: Function, use: Use) -> bool:
    """Whether a function with another signature is handed to something that returns its count."""
    if not may_be_callback(body):
        return False
    if _pushes(context, body):
        return True
    role = use.role
    if not isinstance(role, Passed):
        return False
    for wrapper in target_of(role.call).functions:
        for parameter in wrapper.parameters[role.position : role.position + 1]:
            for each in uses.of_place(parameter):
                is_callback_ = each.user and states.has_callback_signature(each.user)
                if (
                    is_callback_
                    and isinstance(call := each.role, Called)
                    and is_returned(Use(call.call.site))
                ):
                    return True
    return False


def _pushes(context: Context, function: Function) -> bool:
    exits = context.once(attempt, function, True, PLAIN).exits
    stacks = (stack for each in exits for stack in each.state.stacks.values())
    return any(slots.origin == "push" for stack in stacks for slots in stack.slots)


def users(_: Context, function: Function) -> list[Use]:
    """Tests say nothing about how it is meant to be used, so they are left out."""
    found = (
        u for u in uses.of_function(function) if function.file.is_test or not u.site.is_in_test
    )
    return list(islice((use for use in found if not _is_recursion(use, function)), _MOST_USES))


def callbacks_above(context: Context, function: Function) -> list[Function]:
    """Those inside which it runs. None at all if anything else may run it."""
    found, seen, pending = [], {function}, [function]
    while pending:
        if is_callback(context, current := pending.pop()):
            found.append(current)
            continue
        used = context.once(users, current)
        callers = [use.user for use in used if use.user and isinstance(use.role, Called)]
        if not used or len(callers) < len(used) or len(seen) > _MOST_ENTRIES:
            return []
        pending += [each for each in dict.fromkeys(callers) if each not in seen]
        seen.update(callers)
    return found


def _is_recursion(use: Use, function: Function) -> bool:
    """One that hands itself on, as to a timer, does run again from the start."""
    return use.user is function and isinstance(use.role, Called) and not use.role.is_started


def runs_it_once(role: Role) -> bool:
    """Whether a function is called, or given to a library that calls it once at most."""
    if isinstance(role, Passed):
        return target_of(role.call).name in RUN_ONCE
    return isinstance(role, Called)


def is_run_in_place(context: Context, literal: Function) -> bool:
    """Whether the function around a literal runs it, so that it is checked as a part of that."""
    found = context.once(users, literal) if literal.outer else []
    return bool(found) and all(_runs_in_place(context, use, literal) for use in found)


def _runs_in_place(context: Context, use: Use, literal: Function) -> bool:
    role = use.role
    if isinstance(role, Called):
        return not (role.is_started or (use.user and _is_given_up(context, use.user)))
    if not (isinstance(role, Passed) and use.user):
        return False
    target = target_of(role.call)
    if not target.functions:
        return target.model.effect == "for_each"
    outer = context.once(attempt, use.user, may_be_callback(use.user), PLAIN)
    return Entered(literal) in outer.observed(Entered)


def _is_given_up(context: Context, function: Function) -> bool:
    return context.once(attempt, function, may_be_callback(function), PLAIN).failure is not None


def runner(context: Context, function: Function) -> Function:
    """The function as a part of which it is checked."""
    while function.outer and context.once(is_run_in_place, function):
        function = function.outer
    return function


def is_error_handler(function: Function) -> bool:
    """Whether it is the last argument of a PCall, or the Handler of a P."""
    found = islice(uses.of_function(function), _MOST_USES)
    return any(_handles_errors(role) for use in found for role in final_roles(use))


def _handles_errors(role: Role) -> bool:
    if isinstance(role, Passed):
        return target_of(role.call).model.effect == "protected_call" and role.position == 2
    return isinstance(role, Listed) and role.key == b"Handler"


def final_roles(function: Use, hops: int = _MOST_HOPS) -> Iterator[Role]:
    """What is done with a function value, past the variables that hold it and `NewFunction`."""
    match function.role:
        case Stored(Variable() as variable) if hops:
            for each in uses.of_place(variable):
                yield from final_roles(each, hops - 1)
        case Passed(call) if target_of(call).model.effect == "wrap_function":
            yield from final_roles(Use(call.site), hops)
        case role:
            yield role
