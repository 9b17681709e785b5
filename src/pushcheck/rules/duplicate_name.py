"""One Lua name is registered twice."""

from pushcheck.analysis.faults import Fault
from pushcheck.model import Step
from pushcheck.rules.wording import (
    Explanation,
    Subject,
    head,
)


def explain(fault: Fault, subject: Subject) -> Explanation:
    assert fault.act and fault.first
    first_wins = fault.act.call.name == "RegisterModule"
    message = (
        f'"{fault.name}" is registered twice, and the {"second" if first_wins else "first"} is lost'
    )
    if first_wins:
        earlier, label = "Lua keeps this module", "RegisterModule ignores these functions"
    else:
        earlier, label = "Lua can never call this function", "this one replaces it"
    places = dict.fromkeys(
        [fault.first.via.site, *([fault.first.call.site] * (fault.first.via is fault.act.via))]
    )
    steps = [Step(head(site), earlier) for site in places if site != fault.site]
    return Explanation(
        message, label, "rename one of them, or delete the one that is not wanted", steps
    )
