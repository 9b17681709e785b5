"""A Lua list is filled from index 0."""

from pushcheck.analysis.checks.lists import ZeroIndex
from pushcheck.go import syntax
from pushcheck.go.scope import Site
from pushcheck.model import Edit, Remedy, Step
from pushcheck.rules.wording import Explanation, Subject, head


def explain(fault: ZeroIndex, subject: Subject) -> Explanation:
    name, (key, scope) = fault.counter.name, fault.key
    leaves = (Site(leaf, scope) for leaf in syntax.leaves(key))
    moved = [Edit(leaf.span, f"{name}+1") for leaf in leaves if leaf.text == name]
    return Explanation(
        f"{subject.name} fills a Lua list from index 0",
        "# and ipairs start at 1, so a script misses the first element",
        f"use {name}+1 for the Lua index",
        [Step(head(fault.loop), f"'{name}' starts at 0")],
        [Remedy(f"Use {name}+1", (moved[-1],))],
    )
