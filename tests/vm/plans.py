"""What a generated host is made of. Only the VM says whether the parts add up to a right one."""

import random
from typing import NamedTuple


class Plan(NamedTuple):
    """From the call outwards. The default of each part is its simplest form."""

    call: str = "by-param"
    results: int = 1
    taker: str = "ask"  # who reads and pops: the function that calls, `visit` above it, or nobody
    slip: str = "none"
    early_exit: bool = False
    wrappers: int = 0  # between those two functions
    by_parameter: bool = True  # or else `ask` goes to the holder itself
    inside: str = "direct"  # how `visit` gets to the call
    reset: str = "none"
    holder: str = "field"
    script: str = "literal"
    trigger: str = "exported"  # what runs `visit`, and again
    harmless_caller: bool = False
    layout: str = "file"

    @property
    def is_fair(self):
        """Whether it can be written, and the manual leaves no doubt of its verdict.

        Anything that the manual says runs again is run again, on the same state if that lives on.
        """
        return not any(
            (
                not self.by_parameter and self.holder not in REACHABLE,
                not self.by_parameter and self.harmless_caller,
                self.reset.startswith("pool") and self.holder not in POOLS,
                # These count as running again, and this host would not do so.
                self.trigger == "once"
                and (self.layout == "packages" or self.inside == "goroutine"),
                self.trigger == "once" and self.holder in (*POOLS, "closure", "getter"),
                self.inside == "goroutine" and self.holder == "dropped",
                # The VM clears a callback's frame, and nothing is said of how large that may get.
                self.holder == "callback" and self.inside != "direct",
                self.call == "script" and (self.slip != "none" or self.taker != "nobody"),
            )
        )

    def simpler(self):
        """The fair plans with one part in its simplest form."""
        plans = (self._replace(**{part: value}) for part, value in self._field_defaults.items())
        return [plan for plan in plans if plan != self and plan.is_fair]


POOLS = ("sync-pool", "free-list", "channel")
REACHABLE = ("field", "variable", "slice", "map")  # from a function that is not handed the state
CHOICES = {
    "call": ("by-param", "by-param", "pcall", "unprotected", "script", "script"),
    "results": (1, 1, 2),
    "taker": ("ask", "ask", "visit", "both", "nobody", "nobody", "unread"),
    "slip": (*["none"] * 8, "fewer", "more", "overpop", "no-pop-on-exit", "ignores-error"),
    "early_exit": (False, False, True),
    "wrappers": (0, 0, 1, 2, 4, 7),
    "by_parameter": (True, False),
    "inside": (*["direct"] * 4, "loop", "goroutine"),
    "reset": (*["none"] * 6, "before", "after", "deferred", "other-state", "pool-get", "pool-put"),
    "holder": (*REACHABLE, *POOLS * 2, *("closure", "getter", "callback", "closed", "dropped") * 2),
    "script": ("literal", "unseen", "unseen", "returning"),
    "trigger": (
        *("exported", "exported", "once", "once", "loop", "ticker", "worker", "goroutines"),
        *("handler", "handler-type", "middleware", "job", "interface", "stored-closure"),
    ),
    "harmless_caller": (False, False, True),
    "layout": ("file", "files", "packages", "packages"),
}


def draw_plan(seed, number):
    rng = random.Random(f"host {seed} {number}")
    while True:
        plan = Plan(**{part: rng.choice(options) for part, options in CHOICES.items()})
        if plan.is_fair:
            return plan
