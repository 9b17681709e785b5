"""What the checks hand to the rules. Records that only one check makes stand beside that check."""

from typing import Literal, NamedTuple, Protocol

from pushcheck.analysis.domain.stack import Act, LuaCall, Slots, Stack
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.trail import Trail, Way
from pushcheck.analysis.domain.values import Number
from pushcheck.go.scope import Site


class Scene(NamedTuple):
    """Where a fault shows, and what is known just before that."""

    site: Site
    state: State
    stack: Stack
    act: Act | None = None  # the call that commits it, unless it is a return

    @property
    def trail(self) -> Trail:
        return self.state.trail


class Fault(Protocol):
    @property
    def at(self) -> Scene: ...

    @property
    def rule(self) -> str: ...


class Miscount(NamedTuple):
    """What a callback returns is not what it pushed."""

    at: Scene
    rule: str
    returned: Number
    lost: tuple[Slots, ...] = ()
    is_sole: bool = False  # every path through the return has the same fault, by the same amount
    arm: Way | None = None  # to blame, where other ways to the same return are right
    has_twin: bool = False  # another arm spoils the same return


class BrokenDeclaration(NamedTuple):
    at: Scene
    returned: Number
    declared: tuple[int, ...]
    rule: str = "declared-count"


class Capture(NamedTuple):
    at: Scene
    uses: tuple[Act, ...]  # of the outer state
    rule: str = "captured-state"


class NilValue(NamedTuple):
    at: Scene
    cause: Literal["nil", "nil pointer", "map miss", "pointer"]
    rule: str = "push-go-nil"


class MissingRead(NamedTuple):
    at: Scene
    call: LuaCall
    depth: Number  # 1 for the top slot
    rule: str = "read-missing-result"


class ArgumentTaken(NamedTuple):
    """A callback reads its own argument, where it means a result."""

    at: Scene
    call: LuaCall
    slot: int
    rule: str = "read-missing-result"


class Overpop(NamedTuple):
    at: Scene
    call: LuaCall  # which the path has skipped, unless it is the last call of the stack
    popped: Number
    is_on_other_state: bool = False  # the call is, and the Pop is on a new one
    rule: str = "pop-underflow"


class Arity(NamedTuple):
    at: Scene
    taken: Number  # the function and its arguments
    rule: str = "call-arity"


class Leak(NamedTuple):
    at: Scene
    slots: tuple[Slots, ...]
    exit: Site
    holder: str  # of the state, such as "the field Engine.vm"
    repeater: str  # why the code runs again, such as "'Serve' is exported"
    rule: str = "result-not-popped"
