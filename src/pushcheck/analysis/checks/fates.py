"""What may become of the slots that a caller leaves, and what one run shows of that by itself."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.checks.leftovers import Leftover
from pushcheck.analysis.checks.trials import Trial
from pushcheck.analysis.domain.stack import Act, is_new
from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import ELEMENT, Part, Symbol
from pushcheck.analysis.interpreter.events import Borrowed
from pushcheck.go.scope import Function

Kind = Literal["leak", "undecided", "assumed", "hands-over", "discarded"]  # the gravest first


class Fate(NamedTuple):
    kind: Kind
    reason: str  # of a leak, why the code runs again
    holder: str = ""  # of a leak, what has the state
    is_chance: bool = False  # it is harmless only for the way that this program uses it
    owner: Function | None = None  # whose use of the state that is


def gravest(fates: Iterable[Fate]) -> Fate:
    return min(fates, key=lambda fate: (get_args(Kind).index(fate.kind), fate.is_chance))


def named(function: Function) -> str:
    if function.name:
        return f"'{function.name}'"
    return f"a function in '{declaration_of(function).name or 'a variable'}'"


def declaration_of(function: Function) -> Function:
    """The nearest function with a name that is it, or has it inside."""
    while function.outer and not function.name:
        function = function.outer
    return function


def runs_once(function: Function) -> bool:
    return function.receiver is None and function.name in ("main", "init")


def assumed(name: str, subject: str = "") -> Fate:
    return Fate("assumed", str(Assumed(name, subject)))


def by_chance(owner: Function, deed: str) -> Fate:
    return Fate("discarded", f"{named(owner)} {deed}", is_chance=True, owner=owner)


def taken_by(function: Function) -> Fate:
    return Fate("hands-over", f"{named(function)} takes the results")


def ends_with_callback(callback: Function) -> Fate:
    return Fate("discarded", f"the VM drops what is left when {named(callback)} returns to it")


def local_fate(result: Trial, left: Leftover) -> Fate | None:
    """None if the slots outlive the function, or pile up in it."""
    function = result.function
    if is_on_own_state(result, left.key, left.slots.act):
        return ends_with_callback(function)
    if (result.own or not left.is_repeated) and (ended := _ended_by(result, left)):
        return ended
    if function.file.is_test:
        return Fate("discarded", "the state ends with the test")
    if left.is_of_script:
        expected = "no more than is popped" if left.slots.is_vague else "nothing"
        return assumed("script-returns", expected)
    if result.own:
        return assumed("same-state", named(function))
    if left.is_repeated and not left.piles_up:
        return assumed("few-turns")
    return None


def is_on_own_state(result: Trial, key: Symbol, act: Act) -> bool:
    """Of a callback. A run takes an outer state for that too, but it may be another."""
    is_borrowed = any(each.act.via is act.via for each in result.observed(Borrowed))
    return key is result.own and not is_borrowed


def _ended_by(result: Trial, left: Leftover) -> Fate | None:
    """The function itself sees to it that there is no second lot on the same stack."""
    function = result.function
    if left.stack.is_closed:
        return by_chance(function, "closes the state")
    if is_new(left.key):
        return by_chance(function, "makes a new state each time that it runs")
    if _is_replaced(result, left):
        return Fate("discarded", f"{named(function)} puts another state in its place")
    if left.stack.given == 0:
        return Fate("discarded", f"{named(function)} empties the stack before each call")
    if result.is_careful and any(_is_recycled(left.key, end.state) for end in result.exits):
        return assumed("reset-between-runs", named(function))
    return None


def _is_replaced(result: Trial, left: Leftover) -> bool:
    """A join may hide that only some paths store a state, as when it is made on first use."""
    state = left.exit.state
    stored = state.heap.get(left.key, left.key)
    return stored is not left.key and (result.is_careful or not state.is_blurred(stored))


def _is_recycled(key: Symbol, state: State) -> bool:
    """Whether a path drops the state without using it, as after so many runs, for a new one."""
    stored = state.heap.get(key)
    if not (isinstance(stored, Symbol) and is_new(stored)) or state.stack(key).last_call:
        return False
    is_entry = isinstance(key, Part) and key.is_a(ELEMENT)  # which a cache has found missing
    return not is_entry and state.facts.allows(key, "!=", 0)
