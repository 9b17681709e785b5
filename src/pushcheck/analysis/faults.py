"""What the analysis hands to the rules."""

from typing import NamedTuple

from pushcheck.analysis.stack import Act, LuaCall, Slots, Stack
from pushcheck.analysis.state import Trail, Way
from pushcheck.analysis.values import Number, Symbol
from pushcheck.go.scope import Function, Site


class Fault(NamedTuple):
    rule: str
    site: Site  # where it shows
    trail: Trail
    stack: Stack  # just before it
    number: Number = 0  # how many are returned, popped or passed, or the depth that is read
    slots: tuple[Slots, ...] = ()  # those that it is about
    act: Act | None = None  # the call that commits it, unless it is a return
    call: LuaCall | None = None  # the Lua call that it follows from
    first: Act | None = None  # the earlier registration or read that it repeats
    name: str = ""  # the Lua name or the variable that it concerns
    callee: Function | None = None  # the Go callback at the other end of `call`
    counts: tuple[int, ...] = ()  # what that callback returns, or what is declared
    is_sole: bool = False  # every path through `site` has the same fault, by the same amount
    uses: tuple[Act, ...] = ()  # of a captured state
    suspects: tuple[Site, ...] = ()  # returns of helpers that may be the ones to blame
    exit: Site | None = None  # where the path leaves the function
    arm: Way | None = None  # to blame, where other ways to the same return are right
    has_twin: bool = False  # another arm spoils the same return


class Read(NamedTuple):
    """A use of a slot that was on a stack from the start."""

    key: Symbol
    slot: Number
    act: Act


class UndecidedError(Exception):
    """A function cannot be followed. The message says why."""


class LimitError(UndecidedError):
    """It is past a stated limit."""


class TooCoarseError(Exception):
    """The narrow pass met something that only a full one can follow."""


class NeedsContextError(Exception):
    """A helper depends on its caller's stack, so no summary can stand for it."""
