"""Which helpers a run may follow though it gives them no state. The hook asks too."""

from pushcheck.analysis import reach, states
from pushcheck.analysis.models.catalog import CALLS_LUA
from pushcheck.analysis.models.gopherlua import LUA
from pushcheck.analysis.sift import slices
from pushcheck.analysis.sift.vocabulary import SMALL
from pushcheck.go import inference, types
from pushcheck.go.scope import Function, Variable

_MOST_HOLDERS = 2  # long functions that get one, between a callback and a push
_LARGEST_ERROR_WRAPPER = 80  # calls and blocks
_LARGEST_EXIT = 60  # in a helper that may only be there to end the program


def is_short(size: int, *, has_results: bool) -> bool:
    """Enough for a run to follow it though it has nothing to do with Lua."""
    return size <= SMALL or (not has_results and size < _LARGEST_EXIT)


def may_be_followed(function: Function) -> bool:
    """By a run that gives it neither a state nor a function that uses one."""
    if is_short(function.size, has_results=bool(function.results)):
        return True
    of = inference.of_variable(function.results[0]) if function.results else None
    return (of is not None and of.origin == LUA) or reach.touches_state(function)


def may_be_followed_with_care(function: Function) -> bool:
    """Though it is long, a count or the test of an error may depend on it."""
    return _wraps_error(function) or _pushes_through_helpers(function, _MOST_HOLDERS)


def _wraps_error(function: Function) -> bool:
    if len(function.results) != 1 or not _is_error(function.results[0]):
        return False
    return function.size <= _LARGEST_ERROR_WRAPPER and any(map(_is_error, function.parameters))


def _is_error(variable: Variable) -> bool:
    return types.identity(inference.of_variable(variable)) == "error"


def _pushes_through_helpers(function: Function, levels: int) -> bool:
    """Past the first level, the search only goes through functions that get a state's holder."""
    goes_on = levels > 0 and states.own_state(function) is not None
    if not (goes_on or slices.may_use_state(function)):
        return False
    return any(
        _pushes_for_caller(each) or (goes_on and _pushes_through_helpers(each, levels - 1))
        for each in reach.callees(function)
    )


def _pushes_for_caller(helper: Function) -> bool:
    return (
        reach.touches_state(helper)
        and reach.moves_stack(helper)
        and not reach.has_effect(helper, *CALLS_LUA)
    )
