"""The Go type of a symbol, as far as its origin tells."""

from pushcheck.analysis.domain.symbols import Answer, Input, Made, Part, Symbol
from pushcheck.analysis.models.catalog import LIBRARIES
from pushcheck.go import inference, types
from pushcheck.go.scope import Type, Variable


def type_of(symbol: Symbol) -> Type | None:
    match symbol:
        case Part(place=place) if place:
            return place.type
        case Part(whole=whole):
            member = member_at(symbol)
            return member.field.type if member and member.field else types.element(type_of(whole))
        case Input(source=Variable() as variable):
            return inference.of_variable(variable)
        case Answer(call=call, beside=beside):
            return call.result_type(1 if beside else 0)
        case Made():
            return symbol.type
    return None


def member_at(part: Part) -> types.Member | None:
    """None unless it is a field."""
    if not isinstance(part.key, str):
        return None
    return types.member(type_of(part.whole), part.key, LIBRARIES)
