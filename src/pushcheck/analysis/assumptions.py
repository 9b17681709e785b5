"""Everything that a verdict may rest on without proof. Such a verdict is `assumed`."""

from typing import NamedTuple

ASSUMPTIONS = {
    "leaves-stack-alone": "{} leaves the stack alone",
    "returns-its-count": "{} returns what it pushes",
    "does-not-give-up": "{} does not give up and return nil",
    "never-returns": "{} does not return",
    "does-not-panic": "{} does not panic",
    "stops-on-error": "{} does not return when it is given an error",
    "listed-constants": "{} is one of the constants of its type",
    "script-returns": "the Lua code that it calls returns {}",
    "whole-multiple": "{}",
    "steady-length": "{} counts the elements that a loop gets, and does not change",
    "finds-element": "its loop stops at the element that it has already looked for",
    "few-turns": "its loop runs too few times to fill the stack",
    "not-negative": "{} is not negative",
    "no-arguments": "it is called with no arguments",
    "known-arguments": "it is called with as many arguments as {} expects",
    "moved-on-purpose": "it means to return the slots that it moved",
    "count-fits": "its callers ask for as many results as it takes",
    "caller-supplies": "its callers leave the stack as it expects",
    "caller-pops": "its callers, which are out of sight, pop its results",
    "pops-them": "{} pops just the results that it leaves",
    "helper-fixed": "the fault in {} is fixed there",
    "reset-between-runs": "{} resets the state between its runs",
    "own-state": "{} uses the state that runs the callback",
    "same-state": "the results are left on the state that runs {}",
    "inside-callback": "it only runs while the callback {} does",
}


class Assumed(NamedTuple):
    name: str
    subject: str = ""

    def __str__(self) -> str:
        return "assumes that " + ASSUMPTIONS[self.name].format(self.subject)
