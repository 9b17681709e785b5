"""The names and levels of the rules, free of the analysis so that every run can afford them."""

from typing import Literal, NamedTuple

type Level = Literal["note", "warning", "error"]
LEVELS: tuple[Level, ...] = ("error", "warning", "note")  # the worst first


class Rule(NamedTuple):
    name: str
    level: Level
    default: bool = True


RULES = {
    rule.name: rule
    for rule in (
        Rule("return-too-low", "error"),
        Rule("return-too-high", "error"),
        Rule("returns-argument", "warning"),
        Rule("negative-return", "error"),
        Rule("yield-not-returned", "error"),
        Rule("captured-state", "warning"),
        Rule("push-go-nil", "error"),
        Rule("error-as-result", "warning"),
        Rule("argument-conflict", "warning"),
        Rule("unchecked-value", "warning"),
        Rule("compare-go-nil", "warning"),
        Rule("list-from-zero", "warning"),
        Rule("declared-count", "error"),
        Rule("read-missing-result", "error"),
        Rule("pop-underflow", "error"),
        Rule("result-not-popped", "warning"),
        Rule("result-order", "warning"),
        Rule("call-arity", "error"),
        Rule("nret-too-high", "warning"),
        Rule("duplicate-name", "warning"),
        Rule("crossed-names", "warning"),
        Rule("unused-suppression", "warning"),
        Rule("nret-truncates", "note", default=False),
        Rule("undecided", "note", default=False),
    )
}
