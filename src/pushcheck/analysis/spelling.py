"""Writes a count as Go, with the names that one path has for its symbols."""

from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import LENGTH, SIZE, TOP, Part, Symbol, has_key
from pushcheck.analysis.domain.values import Number, split, symbols_in
from pushcheck.go.scope import Site

_UNNAMED = "n"


def spelt(value: Number, state: State) -> str:
    """Such as `2*len(words)+1`."""
    terms, constant = split(value)
    named = sorted((factor < 0, _name(symbol, state), abs(factor)) for symbol, factor in terms)
    text = "".join(
        f"{'-' if is_negative else '+'}{f'{factor}*' if factor > 1 else ''}{name}"
        for is_negative, name, factor in named
    )
    return (text + (f"{constant:+}" if constant or not text else "")).removeprefix("+")


def listed(value: Number, state: State) -> str:
    """Several symbols that have no name make no formula."""
    unnamed = [each for each in symbols_in(value) if _name(each, state) in (_UNNAMED, "len(n)")]
    return spelt(value, state) if len(unnamed) < 2 else _UNNAMED


def is_ambiguous(state: State, *values: Number) -> bool:
    """Whether two of their symbols would be written alike."""
    symbols = set(symbols_in(values))
    return len({_name(each, state) for each in symbols}) < len(symbols)


def can_spell(site: Site, state: State, *values: Number) -> bool:
    """Whether they would mean the same if they were written in that place."""
    return all(_variable(_measured(each) or each, state, site) for each in symbols_in(values))


def _name(symbol: Symbol, state: State) -> str:
    if has_key(symbol, TOP):
        return "GetTop()"
    if whole := _measured(symbol):
        return f"len({_variable(whole, state) or whole.name or _UNNAMED})"
    return _variable(symbol, state) or symbol.name or _UNNAMED


def _measured(symbol: Symbol) -> Symbol | None:
    return symbol.whole if isinstance(symbol, Part) and symbol.key in (LENGTH, SIZE) else None


def _variable(symbol: Symbol, state: State, site: Site | None = None) -> str:
    for variable, value in state.variables.items():
        is_visible = not site or site.scope.local(variable.name, site.start) is variable
        if value is symbol and variable.name and is_visible:
            return variable.name
    return ""
