"""Decides where the slots go that a caller leaves. A leftover is a leak until shown otherwise.

The question is about the state: whether something removes the slots, or ends the state, before
this code can run on it again.
"""

from typing import NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.checks import exposure, holders, lenders, makers, resets, roles, starters
from pushcheck.analysis.checks.descents import Descent, rules_out_call
from pushcheck.analysis.checks.fates import (
    Fate,
    assumed,
    by_chance,
    declaration_of,
    ends_with_callback,
    gravest,
    local_fate,
    named,
    runs_once,
    taken_by,
)
from pushcheck.analysis.checks.leftovers import Leftover
from pushcheck.analysis.checks.trials import Trial, attempt
from pushcheck.analysis.domain.stack import is_new
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.errors import UndecidedError
from pushcheck.analysis.interpreter.run import PLAIN, Context
from pushcheck.analysis.targets import target_of
from pushcheck.go.scope import Function
from pushcheck.go.usage import Called, Passed
from pushcheck.go.uses import Use

_MOST_LEVELS = 40
_LARGE = 150  # calls and blocks
_REMOVES = ("pop", "set_top", "remove", "close", "new_state")
_TO_UNSEEN_CALLERS = assumed("caller-pops")


def fate(context: Context, result: Trial, left: Leftover) -> Fate:
    try:
        return _Walk(context, left).fate(result, _Level(left, (result.function,)))
    except UndecidedError as error:
        return Fate("undecided", f"a function that runs it cannot be followed: {error}")


class _Level(NamedTuple):
    """The slots, as one function on the way up leaves them."""

    left: Leftover
    chain: tuple[Function, ...]  # from where the walk started to that function
    start: starters.Start | None = None  # on the way, which hides the call from every run above

    @property
    def function(self) -> Function:
        return self.chain[-1]

    @property
    def name(self) -> str:
        return named(self.function)


class _Walk:
    """Follows the slots of one call up through the callers."""

    def __init__(self, context: Context, first: Leftover) -> None:
        self._context = context
        self._first = first
        self._descent = Descent(context, first.slots.act.call)
        self._is_handled = first.is_handled  # by the function where the walk started
        self._known: dict[tuple[Function, starters.Start | None], Fate] = {}

    def fate(self, result: Trial, level: _Level) -> Fate:
        found = self._on_its_own_stack(result, level)
        stays = found.kind == "leak" or found == _TO_UNSEEN_CALLERS
        if stays and exposure.may_be_popped_elsewhere(result, level.left):
            return Fate("undecided", f"{level.name} pops another state, which may be the same")
        return found

    def _on_its_own_stack(self, result: Trial, level: _Level) -> Fate:
        left, function = level.left, level.function
        if local := local_fate(result, left):
            return local
        if unseen := exposure.remover(result, left):
            why = "cannot be followed" if target_of(unseen).functions else "is out of sight"
            return Fate("undecided", f"{unseen.callee_name} {why}, and may pop")
        if resets.is_reset_by_pool(result, left):
            return Fate("discarded", f"the pool that {level.name} uses resets the state")
        if left.piles_up:
            return self._in_loop(result, level)
        if left.is_borrowed_in_loop:
            return self._again(level, f"{level.name} runs it in a loop")
        if runs_once(function):
            return by_chance(function, "runs once")
        if _is_out_of_reach(left):
            return self._again(level, f"{level.name} can get the same state again")
        fates = self._through_uses(level)
        if not (fates or function.is_exported) and self._context.once(roles.users, function):
            return Fate("hands-over", f"only a recursion calls {level.name}")
        if not fates or (self._is_handled and _may_be_used_otherwise(function, gravest(fates))):
            return self._with_unseen_callers(level)
        return gravest(fates)

    def _in_loop(self, result: Trial, level: _Level) -> Fate:
        """A loop that is sure to end may run in a callback, or gather results for its callers."""
        left = level.left
        is_hopeless = (left.slots.is_unbounded and self._is_handled) or _is_out_of_reach(left)
        fates = [] if is_hopeless else self._through_uses(level)
        if fates and all(each.kind != "leak" and not each.is_chance for each in fates):
            worst = gravest(fates)
            is_handed_over = worst.kind == "hands-over" or worst == _TO_UNSEEN_CALLERS
            if not is_handed_over or any(left.exit is each for each in result.exits):
                return worst
            if roles.callbacks_above(self._context, level.function):
                return Fate("discarded", f"{level.name} only runs inside callbacks")
        holder = "" if is_new(left.key) else holders.described(left.key)
        return Fate("leak", f"{level.name} runs it in a loop", holder)

    def _with_unseen_callers(self, level: _Level) -> Fate:
        """Unless it is a wrapper, none of them will pop."""
        if not self._is_handled and _is_wrapper(level) and self._can_be_popped_outside(level):
            return _TO_UNSEEN_CALLERS
        why = "is exported" if level.function.is_exported else "can be called again"
        return self._again(level, f"{level.name} {why}")

    def _can_be_popped_outside(self, level: _Level) -> bool:
        place = holders.place_of(level.left.key)
        if not (place and holders.outlives_calls(place)) or place.name[:1].isupper():
            return True
        return not level.function.is_exported or self._context.once(resets.has_taker, place)

    def _again(self, level: _Level, why: str) -> Fate:
        """The code can run again, so only something else that has the state can help."""
        is_lost_in_join = type(level.left.key.root) is Symbol
        key = self._first.key if is_lost_in_join else level.left.key
        if holders.is_out_of_sight(key):
            return assumed("reset-between-runs", "the code that hands it out")
        if resetter := resets.resetter(self._context, key, level.function):
            return assumed("reset-between-runs", named(resetter))
        found = lenders.of_field(self._context, key, level.function) or Fate("leak", why)
        holder = holders.described(key) or holders.described(self._first.key)
        return found._replace(holder=holder) if found.kind == "leak" else found

    def _through_uses(self, level: _Level) -> list[Fate]:
        found = self._context.once(roles.users, level.function)
        return [fate for use in found if (fate := self._through(use, level))]

    def _through(self, use: Use, level: _Level) -> Fate | None:
        """None for a use that leads back to where the walk has been."""
        role = use.role
        is_started = isinstance(role, Called) and role.is_started
        if isinstance(role, Called) and use.is_sure and not is_started:
            if use.user is None:
                return Fate("discarded", "it runs once, as the package starts", is_chance=True)
            caller = roles.runner(self._context, use.user)
            start = level.start and starters.lifted(level.start, caller, role.call)
            return self._in_caller(caller, level._replace(start=start))
        if holders.is_parameter(level.left.key, level.function) and not is_started:
            if isinstance(role, Passed) and (runner := self._descent.runner_of(use)):
                return self._in_caller(runner, level)
            return assumed("reset-between-runs", f"whatever calls {level.name}")
        if isinstance(role, Called) and not use.is_sure:
            return self._through_interface(use, level)
        return self._as_value(use, level)

    def _through_interface(self, use: Use, level: _Level) -> Fate | None:
        if runner := self._descent.runner_of(use):
            return self._in_caller(runner, level)
        if use.user and self._may_take(use.user, "pop", "get", "set_top"):
            return assumed("pops-them", named(use.user))
        return self._again(level, f"{level.name} is called through an interface")

    def _as_value(self, use: Use, level: _Level) -> Fate:
        """For a function that is stored, passed on or started as a goroutine."""
        context, role, left = self._context, use.role, level.left
        if isinstance(role, Passed) and target_of(role.call).name == "sync.Once.Do":
            return Fate("discarded", f"{level.name} runs once")
        if use.user and level.function.is_literal and self._may_take(use.user, "pop"):
            return assumed("pops-them", named(use.user))
        if found := self._through_starter(use, level):
            return found
        if lent := lenders.of_closure(context, use, left.key):
            return self._again(level, lent.reason) if lent.kind == "leak" else lent
        why = "runs as a goroutine" if isinstance(role, Called) else "is kept as a function value"
        return self._again(level, f"{level.name} {why}")

    def _through_starter(self, use: Use, level: _Level) -> Fate | None:
        """None unless the use runs it once, and the starter or its callers see to the state."""
        start = starters.single_start(use.user, use.role, level.function, level.left.key)
        is_repeated_below = level.start is not None and level.start.source is None
        if not start or level.left.piles_up or is_repeated_below:
            return None
        if found := starters.fate(self._context, start, is_handled=self._is_handled):
            return found
        is_in_loop = level.left.slots.act.via.site.scope.is_in_loop  # as over a pool of states
        may_go_on = not (is_in_loop or start.starter in level.chain)
        higher = _Level(level.left, (*level.chain, start.starter))
        above = self._past(start, higher) if may_go_on else None
        if above and above.kind != "leak":
            return above
        return None if self._is_handled else starters.doubt(self._context, start)

    def _past(self, start: starters.Start, level: _Level) -> Fate:
        """For a starter that does not see to the state."""
        function, fates = level.function, []
        if roles.is_callback(self._context, function):  # its frame is gone, unless it waits
            fates = [ends_with_callback(function)] * start.is_awaited
        elif runs_once(function):
            fates = [by_chance(function, "runs once")] * (start.source is not None)
        elif len(level.chain) <= _MOST_LEVELS:
            fates = self._through_uses(level._replace(start=start))
        if not fates or _may_be_used_otherwise(function, gravest(fates)):
            return self._again(level, f"{level.name} can be called again")
        return gravest(fates)

    def _may_take(self, user: Function, *effects: str) -> bool:
        return not self._is_handled and reach.has_effect(user, *effects)

    def _in_caller(self, caller: Function, below: _Level) -> Fate | None:
        if caller in below.chain:
            return None
        if (key := (caller, below.start)) not in self._known:
            self._known[key] = self._judge_caller(caller, below)
        return self._known[key]

    def _judge_caller(self, caller: Function, below: _Level) -> Fate:
        name, chain = named(caller), (*below.chain, caller)
        if start := below.start:
            found = starters.fate_in_caller(self._context, start, is_handled=self._is_handled)
            return found or self._past(start, _Level(below.left, chain))
        if roles.is_callback(self._context, caller):
            return self._in_callback(caller)
        if states.takes_state(caller) and (callback := self._callback_above_recursion(caller)):
            return assumed("same-state", named(callback))
        if caller.size > _LARGE and not reach.has_effect(caller, *_REMOVES):
            return self._from_afar(_Level(below.left, chain))
        result = self._descent.trial_of(caller, below.chain)
        if result.failure and makers.repeats(caller, below.function, below.left.key):
            return Fate("leak", f"{name} runs it in a loop", holders.described(below.left.key))
        if result.failure or len(chain) > _MOST_LEVELS:
            return Fate("undecided", f"its caller {name} cannot be followed")
        if self._descent.is_made_in(result):
            return self._as_left_by(result, chain)
        if holders.is_kept_by_once(below.left.key) or not reach.touches_state(below.function):
            return self._from_afar(_Level(below.left, chain))
        if rules_out_call(result):
            return Fate("hands-over", f"no path of {name} gets to the call")
        return Fate("undecided", f"its caller {name} cannot be followed down to the call")

    def _callback_above_recursion(self, caller: Function) -> Function | None:
        """No run follows a recursion exactly, and its cost is wasted if only callbacks start it."""
        is_recursive = reach.calls_itself(caller)
        return next(
            iter(roles.callbacks_above(self._context, caller) if is_recursive else ()), None
        )

    def _in_callback(self, callback: Function) -> Fate:
        result = self._context.once(attempt, callback, True, PLAIN)
        fates = filter(None, (local_fate(result, each) for each in self._descent.left_by(result)))
        return gravest([ends_with_callback(callback), *fates])

    def _as_left_by(self, result: Trial, chain: tuple[Function, ...]) -> Fate:
        same, caller = self._descent.left_by(result), result.function
        answers_for_them = not self._is_handled and any(each.is_handled for each in same)
        if answers_for_them or not same:
            return taken_by(caller)
        sure = [each for each in same if not each.is_doubtful]
        distinct = {(e.key, e.is_repeated, e.stack.is_closed): e for e in sure or same}
        worst = gravest(self.fate(result, _Level(each, chain)) for each in distinct.values())
        if sure or worst.kind != "leak":
            return worst
        reason = f"{named(caller)} may leave the results, on a path that may be impossible"
        return Fate("undecided", reason)

    def _from_afar(self, level: _Level) -> Fate:
        """For a caller that is too far from the call to be followed down to it."""
        caller = level.function
        is_held = holders.outlives_calls(holders.place_of(level.left.key))
        if not is_held or reach.has_effect(caller, *_REMOVES):
            return Fate("undecided", f"its caller {level.name} is too large to follow")
        if exposure.may_pop_untyped(caller):
            return Fate("undecided", f"{level.name} pops another state, which may be the same")
        if runs_once(caller) and not reach.body_of(caller).has_loop:
            return by_chance(caller, "runs once")
        return self._again(level, f"{level.name} can run it again")


def _is_out_of_reach(left: Leftover) -> bool:
    """Whether it got the state from a call that need not give its callers the same one."""
    return bool(left.key.root.born) and not holders.is_kept_by_once(left.key)


def _may_be_used_otherwise(function: Function, fate: Fate) -> bool:
    """The callers in sight are not all that an exported function has, and `main` is one example."""
    is_example = fate.owner is not None and declaration_of(fate.owner).name == "main"
    is_open = function.is_exported and (function.file.package.is_importable or is_example)
    return fate.is_chance and is_open


def _is_wrapper(level: _Level) -> bool:
    """Whether it may be meant to leave results for its callers."""
    function = level.function
    if len(level.chain) == 1 or holders.is_parameter(level.left.key, function):
        return True
    return bool(function.results) and len(reach.body_of(function).block) == 1
