"""Where each function is registered, and under which name."""

from pushcheck.analysis.interpreter.run import Context
from pushcheck.go import uses
from pushcheck.go.ir import Expression, Operation
from pushcheck.go.scope import Function, Variable
from pushcheck.go.uses import Called, Derived, Listed, Passed, Returned, Stored, Use

_MOST_HOPS = 7


def lua_name(_: Context, function: Function) -> str | None:
    values = (use for use in uses.of_function(function) if not isinstance(use.role, Called))
    return next(filter(None, (_name_of(use, _MOST_HOPS) for use in values)), None)


def _name_of(value: Use, hops: int) -> str | None:
    further: list[Use] = []
    match value.role:
        case Passed(call, position):
            if name := next(filter(None, map(_text, reversed(call.arguments[:position]))), None):
                return name
            further = [Use(call.site)]
        case Listed(literal, key, siblings=()) | Stored(target=literal, key=key) if _text(key):
            return _text(key)
        case Listed(literal):
            further = [Use(literal)]
        case Derived(result):
            further = [Use(result)]
        case Stored(Variable() as variable):
            further = list(uses.of_place(variable))
        case Returned(factory):
            roles = (use.role for use in uses.of_function(factory))
            further = [Use(role.call.site) for role in roles if isinstance(role, Called)]
    found = {_name_of(each, hops - 1) for each in further if hops} - {None}
    return found.pop() if len(found) == 1 else None


def _text(expression: Expression) -> str | None:
    while isinstance(expression, Operation) and expression.operator == "convert":
        expression = expression.operands[0]
    return expression.decode(errors="replace") if isinstance(expression, bytes) else None
