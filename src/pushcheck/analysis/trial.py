"""Runs one function on its own, with as much precision as it turns out to need."""

from typing import NamedTuple

from pushcheck.analysis import counts, lexical
from pushcheck.analysis.context import Context
from pushcheck.analysis.counts import Tally
from pushcheck.analysis.faults import Fault, TooCoarseError, UndecidedError
from pushcheck.analysis.machine import Exit, Machine
from pushcheck.analysis.names import repeated_names
from pushcheck.analysis.stack import Act
from pushcheck.analysis.state import CAREFUL, PLAIN, QUICK, Precision, State
from pushcheck.analysis.triage import needs_detail
from pushcheck.analysis.values import number, subtract, total
from pushcheck.go.scope import Function

_STEPS_OF_A_SECOND_LOOK = 1500
_ON_ANY_PATH = ("nret-too-high", "duplicate-name")  # so a closer look at the paths shows no more


class Trial(NamedTuple):
    machine: Machine
    exits: list[Exit]
    tallies: list[Tally]  # one for each exit, if it was run as a callback
    borrowings: list[Act]  # uses of an outer state that only work if it is the callback's own
    failure: UndecidedError | None = None

    @property
    def is_plainly_right(self) -> bool:
        """Joins only add paths, so what a coarse run finds right is right."""
        has_faults = any(fault.rule not in _ON_ANY_PATH for fault in self.machine.faults)
        is_miscounted = any(each.fault or each.doubt for each in self.tallies)
        return not (has_faults or is_miscounted)


def trial(
    context: Context, function: Function, as_callback: bool, is_careful: bool = False
) -> Trial:
    names = context.once(repeated_names, function)
    precisions = [PLAIN._replace(names=names), CAREFUL._replace(names=names)]
    if as_callback and not context.once(needs_detail, function):
        precisions.insert(0, QUICK)
    for precision in precisions[-1:] if is_careful else precisions:
        result = context.once(attempt, function, as_callback, precision)
        if result and (result.failure or result.is_plainly_right):
            break
    assert result
    if result.machine.needs_care and not result.failure:
        # Nothing is wrong so far, so this look is only worth a little time.
        brief = precisions[-1]._replace(steps=_STEPS_OF_A_SECOND_LOOK)
        closer = context.once(attempt, function, as_callback, brief)
        return closer if closer and not closer.failure else result
    return result


def attempt(
    context: Context, function: Function, as_callback: bool, precision: Precision
) -> Trial | None:
    """None if the precision is too coarse for it."""
    try:
        result = _run(context, function, as_callback, precision, borrows=as_callback)
        # An outer state may turn out to be another VM, or another thread.
        if result.machine.borrowed and not (result.borrowings and result.machine.borrows):
            result = _run(context, function, as_callback, precision, borrows=False)
    except TooCoarseError:
        return None
    return result


def _run(
    context: Context, function: Function, as_callback: bool, precision: Precision, *, borrows: bool
) -> Trial:
    machine = Machine(context, precision)
    own = context.lua.own_state(function)
    if as_callback and own:
        holder = context.symbol(own[0], own[0].name)
        machine.callback_state = machine.stack_key(State().follow(holder, own[1]))
        machine.borrows = borrows
    elif function.is_literal and not own:
        machine.outer_arguments = _outer_arguments(context, function)
    try:
        exits = machine.start(function)
    except UndecidedError as failure:
        machine.faults.clear()
        return Trial(machine, [], [], [], failure)
    machine.faults = [each for fault in machine.faults if (each := _with_call(fault, machine))]
    key = machine.callback_state
    tallies = [
        counts.tally(each, number(count), key)
        for each in exits
        if key
        for count, *errors in [each.results(function)]
        # A wrapper raises the error that its body returns, and ignores the count beside it.
        if all(each.state.facts.assume_that(number(error), "==", 0) for error in errors)
    ]
    is_named = bool(own and own[0].name not in ("", "_"))
    return Trial(machine, exits, tallies, _borrowings(machine, tallies, is_named))


def _with_call(fault: Fault, machine: Machine) -> Fault | None:
    """A Pop with no call before it is wrong only if it is there for a call that was skipped."""
    if fault.rule != "pop-underflow" or fault.call or not fault.act:
        return fault
    call = machine.results_popped.get(fault.act)
    is_sure = call and not call.act.via.site.scope.is_in_loop  # which may be known to run
    return fault._replace(call=call) if is_sure else None


def _outer_arguments(context: Context, literal: Function) -> int:
    """How many arguments the callback around a literal checks that it has."""
    outer = literal.outer
    while outer and not context.lua.has_callback_signature(outer):
        outer = outer.outer
    return lexical.checked_arguments(outer) if outer else 0


def _borrowings(machine: Machine, tallies: list[Tally], has_named_state: bool) -> list[Act]:
    """Arguments that are read from an outer state, and results that are pushed there."""
    if not machine.borrowed:
        return []
    acts = [read.act for read in machine.reads if read.act in machine.borrowed]
    for each in tallies:
        theirs = [slots for slots in each.stack.slots if slots.act in machine.borrowed]
        ours = subtract(each.stack.own, total(slots.size for slots in theirs))
        if each.exit.state.facts.most(subtract(each.returned, ours)) > 0:
            acts += [slots.act for slots in theirs]
        elif not has_named_state:
            acts += [slots.act for slots in theirs if slots.origin == "push" and not slots.reader]
    return sorted(set(acts), key=lambda act: act.via.site.node.start_byte)


def certain_miscounts(result: Trial) -> list[Fault]:
    """A doubtful path counts only if every path through the same return is wrong."""
    by_site: dict[object, list[Tally]] = {}
    for each in result.tallies:
        by_site.setdefault(each.exit.site, []).append(each)
    found = []
    for tallies in by_site.values():
        faults = [each.fault for each in tallies if each.fault]
        always = all(each.fault or each.shortfall for each in tallies)
        if any(each.doubt and not isinstance(each.returned, int) for each in tallies):
            continue  # a count from data out of sight may never be what it is on these paths
        is_sole = (
            len(faults) == len(tallies)
            and len({(f.rule, f.number, f.stack.own) for f in faults}) == 1
        )
        found += [f._replace(is_sole=is_sole) for f in faults if always or not f.trail.is_doubtful]
    return found
