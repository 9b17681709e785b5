"""A Lua value that is compared with Go's nil, which it never is: rules/compare_go_nil.md."""

from collections.abc import Iterator
from typing import NamedTuple

from pushcheck.analysis import reach
from pushcheck.analysis.checks.scenes import scene_on
from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.values import Value
from pushcheck.analysis.faults import Scene
from pushcheck.analysis.interpreter.events import ArgumentRead, Examined, NilTested
from pushcheck.analysis.interpreter.run import Context
from pushcheck.analysis.targets import target_of
from pushcheck.go import uses, walk
from pushcheck.go.expressions import initial_value
from pushcheck.go.ir import Call, Comparison, Expression
from pushcheck.go.scope import Foreign, Function, Site, Variable
from pushcheck.go.usage import Assigned, Derived, Passed

_LOOKUPS = ("get", "check", "get_entry", "get_global", "get_metatable", "lua_value")
_LUA_NIL = Foreign("lua", "LNil")


class GoNilTest(NamedTuple):
    at: Scene
    test: Comparison
    source: Call  # that gave the value
    rule: str = "compare-go-nil"


def faults(_: Context, result: Trial) -> Iterator[GoNilTest]:
    seen: set[Site] = set()
    for value, test, trail in result.observed(NilTested):
        if not test.operands or (site := test.operands[0]) in seen:
            continue
        function = site.scope.function
        is_own = function and result.function.contains(site) and not site.is_in_test
        if not (function and is_own) or (result.is_careful and trail.is_doubtful):
            continue
        seen.add(site)
        source = _lookup(test.left, site)
        if source and not (_is_tested(result, value, test.left) or _is_moot(function, site)):
            yield GoNilTest(scene_on(trail, site), test, source)


def _lookup(tested: Expression, site: Site) -> Call | None:
    """The call of the API that gives the value, if nothing else can on any path."""
    if isinstance(tested, Variable) and tested.kind == "variable" and not tested.is_global:
        variable, tested = tested, initial_value(tested)
        if not isinstance(tested, Call) or _may_be_replaced(variable, site):
            return None
    model = target_of(tested).model if isinstance(tested, Call) else None
    is_lookup = model and model.effect in _LOOKUPS and model.result == "lua.LValue"
    return tested if is_lookup and isinstance(tested, Call) else None


def _may_be_replaced(variable: Variable, test: Site) -> bool:
    return any(
        use.site.start < test.start or test.scope.is_in_loop
        for use in uses.of_place(variable)
        if isinstance(role := use.role, Assigned) or (isinstance(role, Derived) and role.is_address)
    )


def _is_tested(result: Trial, value: Value, tested: Expression) -> bool:
    """Whether another test may catch LNil. A Check does not: it raises an error."""
    checks = [
        each
        for each in result.observed(ArgumentRead)
        if each.value is value and each.model.effect == "check" and each.model.takes != "any"
    ]
    if sum(each.value is value for each in result.observed(Examined)) > len(checks):
        return True
    if isinstance(tested, Variable):
        roles = (use.role for use in uses.of_place(tested))
        return any(isinstance(r, Passed) and not target_of(r.call).is_of_state for r in roles)
    # The same lookup may be made again, for a test of its own.
    calls = reach.calls_in(result.function)
    return not checks and sum(_is_same_lookup(call, tested) for call in calls) > 1


def _is_same_lookup(call: Call, other: Expression) -> bool:
    return isinstance(other, Call) and (call.name, call.arguments) == (other.name, other.arguments)


def _is_moot(function: Function, test: Site) -> bool:
    """Whether the branch only puts LNil in the place of Go's nil."""
    for branch in walk.branches(reach.body_of(function).block):
        if branch.is_if and branch.site.start <= test.start < branch.site.span.end:
            return _LUA_NIL in walk.expressions([branch])
    return False
