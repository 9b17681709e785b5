"""Finds evidence in the repository that a function out of sight pushes nothing."""

import re

from pushcheck.analysis import roles, targets
from pushcheck.analysis.context import Context
from pushcheck.analysis.counts import Tally, name_of
from pushcheck.analysis.trial import Trial, trial
from pushcheck.go.ir import Call
from pushcheck.go.program import Package


def with_evidence(context: Context, result: Trial) -> Trial:
    """Turns a shortfall into a fault where nothing out of sight can have made up for it."""
    return result._replace(tallies=[_decided(context, each) for each in result.tallies])


def _decided(context: Context, tally: Tally) -> Tally:
    if tally.shortfall and all(_pushes_nothing(context, call) for call in tally.stack.unseen):
        return tally._replace(fault=tally.shortfall, doubt="")
    return tally


def _pushes_nothing(context: Context, call: Call) -> bool:
    """It makes an argument, or gives a value and some count only agrees if it pushes nothing."""
    if not call.name or not (call.operand or call.is_imported):
        return False  # a function value may be another function each time
    package, name = call.site.scope.file.package, name_of(call)
    if call.is_argument or any(f"Push({name}(".encode() in each.tidy for each in package.files):
        return True
    if call.is_statement or call.name.lower().startswith("push"):
        return False  # it is there for its effect, so the witness may be the one that is wrong
    return context.once(
        _has_witness, package, call.name, _identity(context, call), _is_tested(call)
    )


def _identity(context: Context, call: Call) -> str:
    """A method is the same on every value of its type."""
    return context.once(targets.resolve, call).name or name_of(call)


def _is_tested(call: Call) -> bool:
    """What signals failure may push on failure alone, so one path that agrees shows nothing."""
    code, node = call.site.scope.file.code, call.site.node
    line = code[code.rfind(b"\n", 0, node.start_byte) + 1 : node.start_byte]
    return bool(
        re.search(rb"\b(?:if|switch|case|ok|err)\b", line)
        or re.match(rb"\s*if\b", code[node.end_byte :])
    )


def _has_witness(
    context: Context, package: Package, name: str, identity: str, on_every_path: bool
) -> bool:
    files = (file for file in package.files if name.encode() in file.source)
    for function in (function for file in files for function in file.functions):
        if name.encode() in function.source and roles.may_be_callback(context, function):
            tallies = context.once(trial, function, True).tallies
            through = [
                each
                for each in tallies
                if any(_identity(context, call) == identity for call in each.stack.unseen)
            ]
            agree = [
                not each.doubt and (each.stack.own != 0 or each.returned == 0) for each in through
            ]
            if any(agree) and (all(agree) or not on_every_path):
                return True
    return False
