"""A literal may test a parameter of the factory that made it, which gets only some constants."""

from pushcheck.analysis.domain.facts import Facts, union
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Input
from pushcheck.analysis.domain.values import Value, code_of
from pushcheck.analysis.interpreter.run import Run, Ways
from pushcheck.go import flow
from pushcheck.go.scope import Variable


def possible(run: Run, tested: Value, ways: Ways) -> Ways:
    """The ways that some such constant takes.

    They learn nothing from it, since the other parameters may go together with this one.
    """
    if not (isinstance(tested, Input) and _is_captured(tested.source, run)):
        return ways
    constants = run.context.program.once(flow.constants_given, tested.source)
    codes = [code_of(each) if isinstance(each, bytes) else each for each in constants]
    given = union((), tuple((code, code) for code in codes))

    def taken(states: list[State]) -> list[State]:
        return [state for state in states if Facts(state.facts).assume(tested, given)]

    return (taken(ways[0]), taken(ways[1])) if given else ways


def _is_captured(source: object, run: Run) -> bool:
    is_parameter = isinstance(source, Variable) and source.kind == "parameter"
    return is_parameter and source not in run.frames[0].function.inputs
