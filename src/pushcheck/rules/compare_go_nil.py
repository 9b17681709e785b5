"""A Lua value is compared with Go's nil in place of LNil."""

from pushcheck.analysis.checks.nils import GoNilTest
from pushcheck.model import Edit, Remedy, Step
from pushcheck.rules import edits
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: GoNilTest, subject: Subject) -> Explanation:
    source, test = fault.source, fault.test
    assert test.operands
    nil, written = edits.lua_nil(subject.function), test.operands[1]
    is_direct = source.site == fault.at.site
    return Explanation(
        f"{subject.name} compares the result of {source.name} with Go's nil, which it never is",
        f"always {'false' if test.sign == '==' else 'true'}, so Lua's nil is taken for a value",
        "compare it with LNil",
        [] if is_direct else [Step(head(source.site), "gives LNil where there is no value")],
        [Remedy(f"Compare with {nil}", (Edit(written.span, nil),))] if nil else [],
    )
