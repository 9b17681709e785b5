"""Decides where the slots go that a caller leaves. A leftover is a leak until shown otherwise.

The question is about the state: whether something removes the slots, or ends the state, before
this code can run on it again.
"""

from typing import Literal, NamedTuple

from pushcheck.analysis import reach, states
from pushcheck.analysis.assumptions import Assumed
from pushcheck.analysis.checks import holders, roles
from pushcheck.analysis.checks.leftovers import Leftover, leftovers
from pushcheck.analysis.checks.trials import Trial, attempt, careful_trial, deep_trial
from pushcheck.analysis.domain.stack import is_new
from pushcheck.analysis.domain.symbols import Input, Part, Symbol, lineage
from pushcheck.analysis.domain.values import Value
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.run import PLAIN, Context
from pushcheck.analysis.models.standard import RUN_ONCE
from pushcheck.analysis.targets import target_of
from pushcheck.go import uses
from pushcheck.go.ir import Call, Expression
from pushcheck.go.scope import Function, Variable
from pushcheck.go.uses import Called, Derived, FieldOf, Passed, Role, Stored, Use

Kind = Literal["leak", "undecided", "assumed", "hands-over", "discarded"]  # the gravest first
KINDS: tuple[Kind, ...] = ("leak", "undecided", "assumed", "hands-over", "discarded")

_MOST_LEVELS = 40
_LARGE = 150  # calls and blocks
_REMOVES = ("pop", "set_top", "remove", "close", "new_state")


class Fate(NamedTuple):
    kind: Kind
    reason: str  # of a leak, why the code runs again
    holder: str = ""  # of a leak
    is_chance: bool = False  # it is harmless only for the way that this program uses it


def gravest(fates: list[Fate]) -> Fate:
    return min(fates, key=lambda fate: (KINDS.index(fate.kind), fate.is_chance))


def named(function: Function) -> str:
    outer = function
    while outer.outer and not outer.name:
        outer = outer.outer
    return (
        f"'{function.name}'" if function.name else f"a function in '{outer.name or 'a variable'}'"
    )


def local_fate(result: Trial, left: Leftover) -> Fate | None:
    """What one run shows by itself. None if the slots outlive the function."""
    function, stack, name = result.function, left.stack, named(result.function)
    if result.own:
        return Fate("discarded", f"the VM discards them when the callback {name} returns")
    if left.piles_up and not (left.is_of_script or function.file.is_test):
        return None
    if stack.is_closed:
        return Fate("discarded", f"{name} closes the state", is_chance=True)
    if is_new(left.key) and not left.piles_up:
        return Fate(
            "discarded", f"{name} makes the state, so this happens once for each", is_chance=True
        )
    if left.key in left.exit.state.heap:
        return Fate("discarded", f"{name} puts another state in its place")
    if stack.given == 0 and not is_new(left.key) and not left.piles_up:
        return Fate("discarded", f"{name} empties the stack each time, before the call")
    if function.file.is_test:
        return Fate("discarded", "the state ends with the test")
    if left.is_of_script:
        return _assumed(
            "script-returns", "no more than is popped" if left.slots.is_vague else "nothing"
        )
    return None


def _assumed(name: str, subject: str = "") -> Fate:
    return Fate("assumed", str(Assumed(name, subject)))


def fate(context: Context, result: Trial, left: Leftover) -> Fate:
    walk = _Walk(context, left)
    return walk.fate(result, left, (result.function,))


class _Walk:
    """Follows the slots of one call up through the callers."""

    def __init__(self, context: Context, first: Leftover) -> None:
        self._context = context
        self._first = first
        self._call = first.slots.act.call
        self._is_handled = first.is_handled  # by the function where the walk started
        self._known: dict[Function, Fate] = {}

    def fate(self, result: Trial, left: Leftover, chain: tuple[Function, ...]) -> Fate:
        if local := local_fate(result, left):
            return local
        function, stack = result.function, left.stack
        if stack.is_exposed and stack.unseen:
            return Fate(
                "undecided", f"{stack.unseen[-1].callee_name} is out of sight, and may remove them"
            )
        if self._is_reset_by_pool(result, left):
            return Fate("discarded", f"the pool that {named(function)} uses resets the state")
        found = self._context.once(roles.users, function)
        if left.piles_up:
            return self._in_loop(function, left, found, chain)
        if not function.receiver and function.name in ("main", "init"):
            return Fate("discarded", f"{named(function)} runs once", is_chance=True)
        if left.key.root.born:  # no caller can reach the state
            return self._again(function, left, "it is used again from there")
        fates = [self._through(use, function, left, chain) for use in found]
        fates = [each for each in fates if each]
        worst = gravest(fates) if fates else None  # type: ignore[arg-type]
        if worst is None or (worst.is_chance and self._may_be_used_otherwise(function, worst)):
            return (
                self._unused(function, left, chain) if worst is None or self._is_handled else worst
            )
        return worst

    def _in_loop(
        self, function: Function, left: Leftover, found: list[Use], chain: tuple[Function, ...]
    ) -> Fate:
        """Only a callback's frame excuses a loop, and only one that is sure to end."""
        if not (left.slots.is_unbounded and self._is_handled) and not left.key.root.born:
            fates = [f for use in found if (f := self._through(use, function, left, chain))]
            if fates and all(each.kind != "leak" and not each.is_chance for each in fates):
                return gravest(fates)
        holder = "" if is_new(left.key) else holders.described(left.key)
        return Fate("leak", f"{named(function)} runs it in a loop", holder)

    def _may_be_used_otherwise(self, function: Function, fate: Fate) -> bool:
        """The callers in sight are not all that an exported function can have."""
        return function.is_exported and (
            function.file.package.is_importable or "'main'" in fate.reason
        )

    def _is_reset_by_pool(self, result: Trial, left: Leftover) -> bool:
        """A helper empties it on acquisition or release, if only on its usual path."""
        resets = (each for each in result.observed(events.Reset) if each.act.helper)
        start = left.slots.act.via.site.start  # a deferred release comes before, too
        is_pooled = bool(left.key.root.born) or holders.is_shared(left.key)
        early = [each for each in resets if each.act.via.site.start < start and not each.is_close]
        return is_pooled and bool(early) and not left.piles_up

    def _unused(self, function: Function, left: Leftover, chain: tuple[Function, ...]) -> Fate:
        """For a function whose callers are out of sight. Unless it is a wrapper, none will pop."""
        is_wrapper = not self._is_handled and (
            len(chain) == 1 or _only_forwards(function) or _is_parameter(left.key, function)
        )
        if is_wrapper and self._can_be_popped_outside(function, left):
            return Fate("hands-over", "its callers are out of sight")
        why = "is exported" if function.is_exported else "can be called again"
        return self._again(function, left, f"{named(function)} {why}")

    def _can_be_popped_outside(self, function: Function, left: Leftover) -> bool:
        place = holders.place_of(left.key)
        if (
            not (isinstance(place, FieldOf) or (place and place.is_global))
            or place.name[:1].isupper()
        ):
            return True
        return not function.is_exported or self._context.once(holders.has_taker, place)

    def _again(self, function: Function, left: Leftover, why: str) -> Fate:
        """The code can run again, so only something else that has the state can help."""
        key = self._first.key if type(left.key.root) is Symbol else left.key  # a join has lost it
        if holders.is_out_of_sight(key):
            return _assumed("reset-between-runs", "the code that hands it out")
        if resetter := holders.resetter(self._context, key, function):
            return _assumed("reset-between-runs", named(resetter))
        if lender := holders.lending_callback(key):
            return _assumed("inside-callback", named(lender))
        return Fate("leak", why, holders.described(key))

    def _through(
        self, use: Use, function: Function, left: Leftover, chain: tuple[Function, ...]
    ) -> Fate | None:
        role, user, name = use.role, use.user, named(function)
        if isinstance(role, Called) and use.is_sure and not role.is_started:
            if user is None:
                return Fate("discarded", "it runs once, as the package starts", is_chance=True)
            return self._in_caller(roles.runner(self._context, user), left, chain)
        if _is_parameter(left.key, function) and not (isinstance(role, Called) and role.is_started):
            if (
                isinstance(role, Passed)
                and user
                and self._reaches(runner := roles.runner(self._context, user))
            ):
                return self._in_caller(runner, left, chain)
            return _assumed("reset-between-runs", f"whatever calls {name}")
        if isinstance(role, Called) and not use.is_sure:
            if user and self._reaches(runner := roles.runner(self._context, user)):
                return self._in_caller(runner, left, chain)
            if user and not self._is_handled and reach.has_effect(user, "pop", "get", "set_top"):
                return Fate("hands-over", f"{named(user)} takes them")
            return self._again(function, left, f"{name} is called through an interface")
        if isinstance(role, Passed) and target_of(role.call).name == "sync.Once.Do":
            return Fate("discarded", f"{name} runs once")
        if user and function.is_literal and not self._is_handled and reach.has_effect(user, "pop"):
            return Fate("hands-over", f"{named(user)} takes them")
        is_once = isinstance(role, Called) or (
            isinstance(role, Passed) and target_of(role.call).name in RUN_ONCE
        )
        if is_once and user and (found := self._started_once(use, user, function, left)):
            return found
        owner = _owner_of(left.key)
        if (
            not _outlives_its_maker(role)
            and owner
            and states.takes_state(owner)
            and self._only_in_callbacks(owner)
        ):
            return _assumed("inside-callback", named(owner))
        why = "runs as a goroutine" if isinstance(role, Called) else "is kept as a function value"
        return self._again(function, left, f"{name} {why}")

    def _only_in_callbacks(self, function: Function, levels: int = 4) -> bool:
        if roles.is_callback(self._context, function):
            return True
        found = self._context.once(roles.users, function) if levels else []
        callers = [use.user if isinstance(use.role, Called) else None for use in found]
        return bool(callers) and all(
            each and self._only_in_callbacks(each, levels - 1) for each in callers
        )

    def _started_once(
        self, use: Use, user: Function, function: Function, left: Leftover
    ) -> Fate | None:
        """The function that starts a goroutine may wait for it, and then end or clear the state."""
        variable = _source_in_user(use, function, left.key)
        if isinstance(variable, Call) and self._makes_state(variable):
            return Fate(
                "discarded", f"{named(user)} makes a state for each time that it starts this"
            )
        if not isinstance(variable, Variable) or (
            use.site.scope.is_in_loop and not variable.scope.is_in_loop
        ):
            return None
        result = self._context.once(attempt, user, False, PLAIN)
        if not self._is_handled and result.observed(events.Supplied):
            return Fate("hands-over", f"{named(user)} takes them")
        fields = [each.key for each in lineage(left.key) if isinstance(each, Part)]
        for each in result.exits:
            key: Value = each.state.variables.get(variable, 0)
            for name in reversed(fields):
                key = each.state.load(key, name)
            if isinstance(key, Symbol) and (is_new(key) or each.state.stack(key).is_closed):
                verb = "makes" if is_new(key) else "closes"
                return Fate("discarded", f"{named(user)} {verb} the state, and starts this once")
        return None

    def _makes_state(self, call: Call) -> bool:
        target = target_of(call)
        runs = [(f, self._context.once(attempt, f, False, PLAIN)) for f in target.functions]
        made = [value for f, run in runs for each in run.exits for value in each.results(f)[:1]]
        is_made = bool(made) and all(isinstance(each, Symbol) and is_new(each) for each in made)
        return is_made or target.model.effect == "new_state"

    def _reaches(self, caller: Function) -> bool:
        return self._makes_the_call(
            self._context.once(attempt, caller, roles.is_callback(self._context, caller), PLAIN)
        )

    def _makes_the_call(self, result: Trial) -> bool:
        function = self._call.site.scope.function
        return any(
            each.call.act.call.site.scope.function is function
            for each in result.observed(events.Called)
        )

    def _in_caller(
        self, caller: Function, below: Leftover, chain: tuple[Function, ...]
    ) -> Fate | None:
        if caller in chain:
            return None
        if caller not in self._known:
            self._known[caller] = self._judge_caller(caller, below, (*chain, caller))
        return self._known[caller]

    def _judge_caller(self, caller: Function, below: Leftover, chain: tuple[Function, ...]) -> Fate:
        context, name = self._context, named(caller)
        if roles.is_callback(context, caller):
            return Fate("discarded", f"the VM discards them when the callback {name} returns")
        if caller.size > _LARGE and not reach.has_effect(caller, *_REMOVES):
            return self._past(caller, below)
        result = context.once(attempt, caller, False, PLAIN)
        is_deep = not self._makes_the_call(result)
        result = deep_trial(context, caller, False) if is_deep else result
        if any(each.is_ever_removed for each in self._same(result)):
            result = (
                deep_trial(context, caller, True)
                if is_deep
                else context.once(careful_trial, caller, False)
            )
        if result.failure or len(chain) > _MOST_LEVELS:
            return Fate("undecided", f"its caller {name} cannot be followed")
        if not self._makes_the_call(result):
            if reach.touches_state(chain[-2]):
                return Fate("hands-over", f"{name} never leaves them")
            return self._past(caller, below)
        same = self._same(result)
        if not same or (not self._is_handled and any(each.is_handled for each in same)):
            return Fate("hands-over", f"{name} takes them")  # and answers for what it leaves
        sure = [each for each in same if not each.is_doubtful]
        distinct = {(each.key, each.piles_up, each.stack.is_closed): each for each in sure}
        fates = [self.fate(result, each, chain) for each in distinct.values()]
        return gravest(
            fates or [Fate("undecided", f"{name} may leave them, on a path that may be impossible")]
        )

    def _past(self, caller: Function, below: Leftover) -> Fate:
        """For a caller that is too far from the call to be followed down to it."""
        name, place = named(caller), holders.place_of(below.key)
        is_held = isinstance(place, FieldOf) or (place is not None and place.is_global)
        if not is_held or reach.has_effect(caller, *_REMOVES):
            return Fate("undecided", f"its caller {name} is too large to follow")
        if caller.name in ("main", "init") and not reach.body_of(caller).has_loop:
            return Fate("discarded", f"{name} runs once", is_chance=True)
        return self._again(caller, below, f"{name} can run it again")

    def _same(self, result: Trial) -> list[Leftover]:
        return [each for each in leftovers(result) if each.slots.act.call is self._call]


def _outlives_its_maker(role: Role) -> bool:
    """Whether a function value is started, or put where Go code can find it at any time."""
    if isinstance(role, Stored):
        place = role.place or (role.target and uses.collection_of(role.target))
        return isinstance(place, FieldOf) or (isinstance(place, Variable) and place.is_global)
    if isinstance(role, Derived):
        return _outlives_its_maker(Use(role.result).role)
    return not isinstance(role, Passed)


def _is_parameter(key: Symbol, function: Function) -> bool:
    return isinstance(key, Input) and key.source in function.parameters


def _owner_of(key: Symbol) -> Function | None:
    """The function that has the state as a parameter."""
    variable = key.source if isinstance(key, Input) else None
    return (
        variable.scope.function
        if isinstance(variable, Variable) and variable.kind == "parameter"
        else None
    )


def _source_in_user(use: Use, function: Function, key: Symbol) -> Expression:
    """The one that is or holds the state, where a function is started."""
    root, role = key.root, use.role
    source: Expression = root.source if isinstance(root, Input) else None
    if isinstance(source, Variable) and source in function.inputs and isinstance(role, Called):
        operands = [role.call.callee] * bool(function.receiver) + list(role.call.arguments)
        source = dict(zip(function.inputs, operands, strict=False)).get(source)
    return source


def _only_forwards(function: Function) -> bool:
    return bool(function.results) and len(reach.body_of(function).block) == 1
