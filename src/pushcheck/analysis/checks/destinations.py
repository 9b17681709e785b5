"""Where the value of a read goes."""

from pushcheck.analysis.targets import target_of
from pushcheck.go import places, uses
from pushcheck.go.expressions import lowered
from pushcheck.go.ir import Operation
from pushcheck.go.places import Place
from pushcheck.go.scope import Site
from pushcheck.go.usage import Derived, Listed, Passed, Received, Role, Stored
from pushcheck.go.uses import Use


def place_of(read: Site, *, through_calls: bool = False) -> Place | None:
    """The variable or field that gets it."""
    role = final_role(read, through_calls=through_calls)
    return role.place if isinstance(role, (Stored, Listed)) else None


def final_role(read: Site, *, through_calls: bool) -> Role:
    """What is done with it once it is converted, perhaps by calls that take nothing else."""
    match role := Use(read).role:
        case Derived(result, is_address=False) if _is_conversion(result):
            return final_role(result, through_calls=through_calls)
        case Passed(call) if through_calls and len(call.arguments) == 1:
            return final_role(call.site, through_calls=True)
        case Received(call) if through_calls and target_of(call).model.result == "string":
            return final_role(call.site, through_calls=True)
    return role


def mentions(place: Place | None) -> list[Site]:
    """Of a local variable. Any other place has none that are worth a search."""
    is_local = place is not None and not isinstance(place, places.FieldOf) and not place.is_global
    return [use.site for use in uses.of_place(place)] if place and is_local else []


def _is_conversion(site: Site) -> bool:
    operation = lowered(site)
    return isinstance(operation, Operation) and operation.operator == "convert"
