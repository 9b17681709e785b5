"""What to think of a path on which no case of a switch matches."""

from pushcheck.analysis import reach
from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import (
    ELEMENT,
    TYPE,
    Answer,
    Input,
    Part,
    Symbol,
    has_key,
    lineage,
)
from pushcheck.analysis.domain.values import Value, number, part
from pushcheck.analysis.models.catalog import CALLS_LUA
from pushcheck.analysis.models.gopherlua import CONSTANTS, LUA, LUA_TYPES
from pushcheck.go import enums, inference, types
from pushcheck.go.ir import Switch
from pushcheck.go.scope import Variable


def pass_unmatched(switch: Switch, subject: Value, state: State) -> bool:
    """False if no value can."""
    lua_type = part(subject, TYPE) if switch.is_over_types else subject
    if has_key(lua_type, TYPE) and not state.facts.allows(number(lua_type), "<", len(LUA_TYPES)):
        return False
    if not switch.is_over_types and enums.names_every_constant(switch):
        state.doubt(unless=Assumed("listed-constants", switch.tag.brief))
    elif isinstance(subject, Symbol) and _may_be_exhaustive(switch, subject, state):
        state.doubt()
    return True


def _may_be_exhaustive(switch: Switch, subject: Symbol, state: State) -> bool:
    """Whether something out of sight may keep the subject to the values of the cases."""
    of = inference.type_of(*switch.tag)
    if switch.is_over_types:
        if of and of.origin == LUA:
            return subject.is_blurred
        is_closed = types.has_methods(of) or enums.covers_json(switch)
        return subject.is_blurred or is_closed or _is_given_to_converter(switch, subject)
    foreign = [label for label in enums.foreign_labels(switch) if label.qualified not in CONSTANTS]
    if len(foreign) == len(switch.labels) > 1:
        return True
    is_code = isinstance(subject, Answer) and all(label.is_number for label in switch.labels)
    is_looked_up = isinstance(subject, Part) and subject.is_a(ELEMENT)
    tested = (each for form in state.facts for symbol, _ in form for each in lineage(symbol))
    return is_code or is_looked_up or any(_is_about(each, subject) for each in tested)


def _is_given_to_converter(switch: Switch, subject: Symbol) -> bool:
    """The callers of a function that only converts a value know which types they give it."""
    root, function = subject.root, switch.tag.scope.function
    source = root.source if isinstance(root, Input) else None
    is_parameter = isinstance(source, Variable) and source.kind == "parameter"
    return is_parameter and function is not None and not reach.has_effect(function, *CALLS_LUA)


def _is_about(symbol: Symbol, subject: Symbol) -> bool:
    """Whether it is the answer of a call that got the subject, or is looked up by it."""
    if not (isinstance(symbol, Part) and type(symbol.key) is tuple):
        return False
    return subject in symbol.key or (symbol.whole is subject and symbol.key[0] == "?")
