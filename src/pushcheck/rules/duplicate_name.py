"""One Lua name is registered twice."""

from pushcheck.analysis.checks.duplicates import Duplicate
from pushcheck.model import Step
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: Duplicate, subject: Subject) -> Explanation:
    assert fault.at.act
    first_wins = fault.at.act.call.name == "RegisterModule"
    lost = "second module" if first_wins else "first function"
    message = f"'{fault.name}' is registered twice, and the {lost} is lost"
    if first_wins:
        earlier, label = "Lua keeps this module", "RegisterModule ignores these functions"
    else:
        earlier, label = "registered here", "registered again here, which replaces it"
    steps = [Step(head(fault.first.via.site), earlier)]
    advice = "rename one of them, or delete the one that is not wanted"
    return Explanation(message, label, advice, steps)
