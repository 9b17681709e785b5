"""Calls that give a text, which may be that of an error."""

from collections.abc import Iterator

from pushcheck.analysis.domain.symbols import LENGTH, Made, Symbol, comes_from_script, not_nil
from pushcheck.analysis.domain.values import Value
from pushcheck.analysis.interpreter import arithmetic, unfollowed
from pushcheck.analysis.interpreter.invocation import Effect, Invocation
from pushcheck.analysis.interpreter.run import Returns
from pushcheck.go import literals


def format_(site: Invocation) -> Returns:
    layout = site.argument(0)
    has_text = isinstance(layout, bytes) and literals.has_fixed_text(layout)
    values = [each for each in site.arguments if not isinstance(each, bytes)]
    values += [_text_of_error(each) for each in _errors_among(site)]
    return site.gives(arithmetic.text_of(*values, at_least=1 if has_text else -1))


def _errors_among(site: Invocation) -> Iterator[Value]:
    """Those that are not nil. A run that learns nothing from tests cannot rule any out."""
    run, call = site.run, site.call
    for position, value in enumerate(site.arguments[: len(call.arguments)]):
        if not isinstance(value, Symbol) or not unfollowed.may_be_error(run, call, position):
            continue
        if not (run.learns and site.state.facts.allows(value, "==", 0)):
            yield value


def error_text(site: Invocation) -> Returns:
    return site.gives(_text_of_error(site.receiver))


def _text_of_error(error: Value) -> Made:
    """An error that a script's own object holds is data, and no failure of this call."""
    is_data = isinstance(error, Symbol) and comes_from_script(error)
    marks: dict[object, int] = {} if is_data else {arithmetic.FAILURE: 1}
    return Made(None, {LENGTH: not_nil(), **marks})


EFFECTS: dict[str, Effect] = {"format": format_, "error_text": error_text}
