"""Which rules are on, and which levels fail a run."""

from collections.abc import Iterable

from pushcheck.errors import unknown
from pushcheck.model import Finding
from pushcheck.rules.catalog import LEVELS, RULES, Level

FAIL_ON = (*reversed(LEVELS), "never")
DEFAULT_RULES = frozenset(name for name, rule in RULES.items() if rule.default)

_GROUPS = {"default": DEFAULT_RULES, "all": frozenset(RULES)}


def expand(names: Iterable[str]) -> frozenset[str]:
    """The rules that names of rules and groups stand for. Raises ValueError for any other."""
    rules: set[str] = set()
    for name in names:
        if name not in RULES and name not in _GROUPS:
            raise ValueError(unknown("rule", name, [*RULES, *_GROUPS]))
        rules |= _GROUPS.get(name, {name})
    return frozenset(rules)


def level_of(finding: Finding) -> Level:
    return "note" if finding.is_note else RULES[finding.rule].level


def fails(level: str, fail_on: str) -> bool:
    return FAIL_ON.index(level) >= FAIL_ON.index(fail_on)
