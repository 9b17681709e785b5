"""The kinds of fault that the figures are split by."""

import re

SIDES = ("callback", "caller", "value")
OF_VALUES = {
    *("push-go-nil", "error-as-result", "argument-conflict", "unchecked-value"),
    *("compare-go-nil", "list-from-zero", "crossed-names"),
}
NOT_OF_COUNTS = {"captured-state", *OF_VALUES}  # true or false whatever the counts are
OF_CALLBACKS = re.compile(r"return|negative-return|yield-not|declared-count|captured-state")


def side(rule):
    if rule in OF_VALUES:
        return "value"
    return "callback" if OF_CALLBACKS.match(rule) else "caller"
