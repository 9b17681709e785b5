"""What a run observes, in the order that it happens. The checks decide what it means."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pushcheck.analysis.domain.stack import Act, LuaCall, Slots, Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.domain.trail import Trail
from pushcheck.analysis.domain.values import Number, Value
from pushcheck.analysis.models.model import Model
from pushcheck.analysis.reach import Changes
from pushcheck.go import usage
from pushcheck.go.ir import Comparison
from pushcheck.go.scope import Function, Site


class Moment(NamedTuple):
    """A use of a stack, and all that was known just before it."""

    act: Act
    key: Symbol
    state: State

    @property
    def stack(self) -> Stack:
        return self.state.stack(self.key)


class ArgumentRead(NamedTuple):
    """A slot that was there from the start is read, by its index from the bottom."""

    act: Act
    key: Symbol
    slot: Number
    value: Value
    model: Model
    trail: Trail


class Taken(NamedTuple):
    """Slots that the run put on a stack are read or removed."""

    act: Act
    how: Literal["read", "popped", "passed", "reset"]  # passed to a Lua call
    slots: Slots
    takes: str = ""  # the Lua type that it is read as


class Called(NamedTuple):
    at: Moment
    call: LuaCall
    function: Value | None


class MissingResult(NamedTuple):
    """A read goes below what the run has left, or above the top."""

    at: Moment
    depth: Number
    is_certain: bool = True


class ArgumentForResult(NamedTuple):
    """After a call, an argument is read whose index would be right on an empty stack."""

    at: Moment
    slot: int


class Underflow(NamedTuple):
    at: Moment
    number: Number


class WrongArity(NamedTuple):
    at: Moment
    taken: Number  # the function and its arguments


class NilPush(NamedTuple):
    at: Moment
    cause: Literal["nil", "nil pointer", "map miss", "pointer"]


class Supplied(NamedTuple):
    """Slots are taken that only the function's caller can have left."""

    act: Act
    key: Symbol


class Reset(NamedTuple):
    """A stack is emptied, or the state is closed."""

    act: Act
    key: Symbol
    is_close: bool = False


class Turned(NamedTuple):
    """A turn has ended, of a loop that has no condition or that leaves results."""

    state: State
    site: Site


class Borrowed(NamedTuple):
    """An outer state is used, and is taken for the callback's own."""

    act: Act


class Named(NamedTuple):
    """An entry of a Lua table is set."""

    act: Act
    table: Value
    name: Value
    value: Value
    trail: Trail


class Filled(NamedTuple):
    """An entry of a Lua table gets a value that is no function."""

    table: Symbol
    name: Value


class Fetched(NamedTuple):
    table: Value
    name: Value | None  # None for all of them


class Examined(NamedTuple):
    """The type of a value is tested or checked, or code that is not followed gets it."""

    value: Value


class NilTested(NamedTuple):
    """A value that is never Go's nil is compared with that."""

    value: Value
    test: Comparison
    trail: Trail


class Dereferenced(NamedTuple):
    act: Act | None  # None for a field
    site: Site
    value: Value
    trail: Trail


class Changed(NamedTuple):
    """Code that is not followed may have assigned to parts of a value, or to outer variables."""

    value: Value | None
    changes: Changes


class Entered(NamedTuple):
    """A function literal is run."""

    literal: Function


class Started(NamedTuple):
    """A function is run once, at a time that no run follows."""

    function: Function
    role: usage.Called | usage.Passed


class Unfollowed(NamedTuple):
    """A call is not followed. Only a run that `enters` helpers records this."""

    functions: Sequence[Function] | None  # those in sight. None if they are not known


class Required(NamedTuple):
    """The summary of a slice depends on a value that its caller gives."""

    value: Symbol


class Blurred(NamedTuple):
    """A join has hidden something that a careful run may know on each path."""


type Event = (
    ArgumentRead
    | Taken
    | Called
    | MissingResult
    | ArgumentForResult
    | Underflow
    | WrongArity
    | NilPush
    | Supplied
    | Reset
    | Turned
    | Borrowed
    | Named
    | Filled
    | Fetched
    | Examined
    | NilTested
    | Dereferenced
    | Changed
    | Entered
    | Started
    | Unfollowed
    | Required
    | Blurred
)
# Each of these may be a fault.
SUSPICIOUS = (MissingResult, ArgumentForResult, Underflow, WrongArity, NilPush)
