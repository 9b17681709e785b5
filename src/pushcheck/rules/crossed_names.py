"""Two Lua names have each other's function."""

from pushcheck.analysis.checks.crossings import Crossing
from pushcheck.model import Step
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: Crossing, _: Subject | None = None) -> Explanation:
    first, second = fault.first, fault.second
    return Explanation(
        message=f"'{first.name}' and '{second.name}' have each other's function",
        label=f"a script that calls '{first.name}' runs '{first.go_name}'",
        help="swap the two functions, or rename them if Lua gets the right ones",
        steps=[Step(head(second.site), f"'{second.name}' runs '{second.go_name}'")],
    )
