"""What ToTable or its like gives is used, though it is nil for a value of any other type."""

from pushcheck.analysis.checks.unchecked import Unchecked
from pushcheck.model import Edit, Remedy, Step
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: Unchecked, subject: Subject) -> Explanation:
    read, kind = fault.read.call, fault.lua_type
    steps = [Step(head(read.site), f"gives a nil pointer for anything but a {kind}")]
    if fault.is_returned:
        steps = [Step(head(fault.use), "a caller uses it here with no test")]
    elif fault.use != fault.at.site:
        steps.append(Step(head(fault.use), "the helper uses it here"))
    if not fault.argument:
        return Explanation(
            f"{subject.name} uses a script's result as a {kind} and never tests its type",
            f"Go panics with a nil pointer dereference unless the script returns a {kind}",
            f"compare the result of {read.name} with nil first",
            steps,
        )
    slot, checked = fault.argument.slot, read.name.replace("To", "Check", 1)
    which = f"argument {slot}" if isinstance(slot, int) else "an argument"
    deed = "returns an argument" if fault.is_returned else f"uses {which}"
    remedies = []
    if read.operand and not fault.read.helper:
        span, source = read.site.span, read.site.scope.file.source
        start = source.find(read.name.encode(), read.operand.end_byte, span.end)
        name = span._replace(start=start, end=start + len(read.name))
        remedies = [Remedy(f"Use {checked}", (Edit(name, checked),))] if start >= 0 else []
    return Explanation(
        f"{subject.name} {deed} as a {kind} and never tests its type",
        "a script that passes anything else gets a Go nil pointer dereference",
        f'use {checked}, which tells the script "{kind} expected"',
        steps,
        remedies,
    )
