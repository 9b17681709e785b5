"""Finds evidence in the repository that a function out of sight pushes nothing."""

from pushcheck.analysis import roles
from pushcheck.analysis.context import Context
from pushcheck.analysis.counts import Tally, name_of
from pushcheck.analysis.trial import Trial, trial
from pushcheck.go.ir import Call
from pushcheck.go.program import File
from pushcheck.go.scope import Function


def with_evidence(context: Context, result: Trial) -> Trial:
    """Turns a shortfall into a fault where nothing out of sight can have made up for it."""
    return result._replace(tallies=[_decided(context, each) for each in result.tallies])


def _decided(context: Context, tally: Tally) -> Tally:
    if tally.shortfall and all(_pushes_nothing(context, call) for call in tally.stack.unseen):
        return tally._replace(fault=tally.shortfall, doubt="")
    return tally


def _pushes_nothing(context: Context, call: Call) -> bool:
    """It makes a value for another call, or another callback's counts only agree that way."""
    if not call.name or not (call.operand or call.is_imported):
        return False  # a function value may be another function each time
    return call.is_argument or context.once(_has_witness, call.site.scope.file, name_of(call))


def _has_witness(context: Context, file: File, name: str) -> bool:
    for function in context.once(_functions, file):
        if name.encode() in function.source and roles.may_be_callback(context, function):
            tallies = context.once(trial, function, True).tallies
            calls = (call for each in tallies for call in each.stack.unseen)
            is_fine = not any(each.doubt or each.stack.own == 0 != each.count for each in tallies)
            if is_fine and any(name_of(call) == name for call in calls):
                return True
    return False


def _functions(_: Context, file: File) -> list[Function]:
    return list(file.functions())
