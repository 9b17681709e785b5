"""Runs the statements of a function."""

from collections.abc import Hashable, Sequence

from pushcheck.analysis import reach, states
from pushcheck.analysis.domain.joins import joined, without_doubt
from pushcheck.analysis.domain.stack import is_new
from pushcheck.analysis.domain.state import Deferred, State
from pushcheck.analysis.domain.symbols import Skipped, Symbol
from pushcheck.analysis.domain.trail import TAKEN, Fork, Trail, Way
from pushcheck.analysis.domain.values import Closure, Number, Value, number, subtract
from pushcheck.analysis.errors import LimitError, TooCoarseError, UndecidedError
from pushcheck.analysis.interpreter import (
    boxes,
    calls,
    closures,
    expressions,
    kinship,
    loops,
    memory,
    panics,
    pointers,
    unfollowed,
)
from pushcheck.analysis.interpreter.events import Started
from pushcheck.analysis.interpreter.run import (
    Context,
    Exit,
    Frame,
    Precision,
    Purpose,
    Returns,
    Run,
    Ways,
    is_recovered,
)
from pushcheck.analysis.interpreter.summaries import Summaries
from pushcheck.analysis.targets import target_of
from pushcheck.go import inference, types
from pushcheck.go.ir import (
    Assign,
    Block,
    Branch,
    Call,
    DeadEnd,
    Defer,
    Expression,
    Go,
    Jump,
    Label,
    Loop,
    Return,
    Statement,
)
from pushcheck.go.scope import Function, Variable
from pushcheck.go.usage import Called
lazy from pushcheck.analysis.interpreter.switches import pass_unmatched

_WIDTH_BEFORE_LOOP = 4
_MOST_SUSPECTS = 8
_MOST_UNWOUND = 32  # paths


def summaries(context: Context) -> Summaries:
    def start(function: Function, precision: Precision) -> tuple[Run, list[Exit]]:
        machine = Machine(context, precision, Purpose(is_summary=True))
        return machine, machine.start(function)

    return Summaries(start)


class Machine(Run):
    def __init__(self, context: Context, precision: Precision, purpose: Purpose) -> None:
        super().__init__(context, precision, purpose)
        self._idle_loops: loops.Idle = {}

    def start(self, function: Function) -> list[Exit]:
        inputs = [self.input(variable) for variable in function.inputs]
        if self.purpose.is_callback and (own := states.own_state(function)):
            key = State().follow(self.input(own[0]), own[1])
            self.own = key if isinstance(key, Symbol) else None
        return self.enter(function, None, State(), inputs)

    def enter(
        self, function: Function, call: Call | None, state: State, inputs: Sequence[Value]
    ) -> list[Exit]:
        frame = Frame(function, self.body_of(function), call)
        self.counters |= frame.body.counters
        outer_deferred, was_caught = state.deferred, state.is_caught
        state.is_caught = call is not None and panics.is_caught(state)
        state.deferred = ()
        self._declare_signature(frame, state, inputs)
        counted = self._counted_stack(function, state) if call or self.purpose.is_summary else None
        base = state.stack(counted).top if counted else 0
        self.frames.append(frame)
        try:
            self.block(frame.body.block, [state])
            if frame.jumps:
                raise UndecidedError("a goto jumps into a loop of gotos")
            exits = []
            for each in self._thinned(frame):
                exits += self._unwind(each) if each.state.deferred or not each.is_return else [each]
            exits = panics.telling(self, exits)
        finally:
            self.frames.pop()
        for each in exits:
            each.state.deferred, each.state.is_caught = outer_deferred, was_caught
        exits = panics.passed_up(self, call, exits) if call else exits
        limits: frozenset[Symbol] = frozenset().union(*[each.state.limits for each in exits])
        for each in exits:
            each.state.limits = limits
            if counted:
                _note_miscount(each, function, subtract(each.state.stack(counted).top, base))
        return exits

    def _declare_signature(self, frame: Frame, state: State, inputs: Sequence[Value]) -> None:
        for variable, value in zip(frame.function.inputs, inputs, strict=False):
            if self.precision.is_sliced:
                value = pointers.unless_changed_unseen(variable, value)
            is_changed = variable in frame.body.modified or variable in frame.body.addressed
            if is_changed and types.kind_of(inference.of_variable(variable)) in ("struct", "array"):
                value = memory.copied(value, state)
            memory.store(self, variable, value, state, declares=True)
        for variable in frame.function.results:
            zero = boxes.zero_of(inference.of_variable(variable)) if variable.name else 0
            state.variables[variable] = (
                Skipped() if self.precision.is_sliced and variable.name else zero
            )

    def _counted_stack(self, function: Function, state: State) -> Symbol | None:
        """The stack whose pushes the result of a helper may be meant to count."""
        own = states.own_state(function) if states.returns_int(function) else None
        return self.stack_key(state.follow(state.variables[own[0]], own[1])) if own else None

    def evaluate(self, expression: Expression, state: State) -> list[tuple[State, Value]]:
        return expressions.evaluate(self, expression, state)

    def test(self, condition: Expression, state: State) -> Ways:
        return expressions.test(self, condition, state)

    def apply_summary(
        self, function: Function, call: Call, state: State, inputs: list[Value]
    ) -> Returns | None:
        if state.is_panicking and reach.recovers(function):
            return None  # its summary has only the way on which nothing panics
        return self.context.once(summaries).apply(self, function, call, state, inputs)

    def loop(self, loop: Loop, state: State) -> list[State]:
        with self.repeating():
            return loops.run_loop(self, loop, state, self._idle_loops)

    def block(self, statements: Block, states: list[State]) -> list[State]:
        frame = self.frames[-1]
        for statement in statements:
            if type(statement) is Label:
                if arrivals := frame.jumps.pop(statement.name, None):
                    states = self.join(states + arrivals, frame.start)
            elif states:
                self.steps += len(states)
                if self.steps > self.most_steps:
                    raise LimitError(f"following it takes more than {self.precision.steps:,} steps")
                if type(statement) is Assign:
                    states = self._assign(statement, states, frame)
                else:
                    states = self._control(statement, states, frame)
        return states

    def _assign(self, statement: Assign, states: list[State], frame: Frame) -> list[State]:
        after: list[State] = []
        shared: dict[Hashable, object] | None = {} if self.learns or len(states) > 1 else None
        for state in states:
            frame.shared = shared
            ways = expressions.assign(self, statement, state)
            if self.learns and len(ways) > 1 and kinship.distinct_counts(ways) > 1:
                kinship.note_decision(ways)
            after += ways
        frame.shared = None
        return self.join(after, frame.start) if len(after) > len(states) else after

    def _control(self, statement: Statement, states: list[State], frame: Frame) -> list[State]:
        if isinstance(statement, Branch):
            was_sure = self.learns and not all(state.trail.is_doubtful for state in states)
            after = self._branch(statement, states)
            return without_doubt(after, self.joining) if was_sure else after
        if isinstance(statement, DeadEnd):
            return []
        is_leaving = self.learns and isinstance(statement, (Return, Jump)) and len(self.frames) == 1
        if is_leaving and not (self.own or self.purpose.is_summary):
            # The way out was written to be taken, so a caller's stack there is in no doubt.
            is_assumed = any(state.trail.unless for state in states)
            states = states if is_assumed else without_doubt(states, self.joining)
        if isinstance(statement, Return):
            for state in states:
                self._return(statement, state, frame)
            return []
        if isinstance(statement, Jump):
            frame.jumps.setdefault(statement.label, []).extend(states)
            return []
        if isinstance(statement, Loop):
            width = min(self.precision.width, _WIDTH_BEFORE_LOOP)
            states = joined(states, self.joining._replace(width=width), frame.start)
            after = [each for state in states for each in self.loop(statement, state)]
            return self.join(after, frame.start)
        assert isinstance(statement, Defer | Go)
        postpone = self._defer if isinstance(statement, Defer) else self._start_goroutine
        frame.shared = {}
        after = [each for state in states for each in postpone(statement.call, state)]
        frame.shared = None
        return after

    def _branch(self, branch: Branch, states: list[State]) -> list[State]:
        heights, start = self.learns and self._heights(states), self.frames[-1].start
        counts = kinship.distinct_counts(states) if self.learns else 0
        entering, passing = self._sort_by_arm(branch, states)
        fork, ends, states = Fork(), [], []
        for position, entered in enumerate(entering):
            arm = branch.arms[position]
            for state in entered:
                state.trail = Trail(state.trail, arm.site, _label(branch, position))
            ends.append(self.block(arm.body, self.join(entered, start)))
            states += ends[-1]
        for state in passing:
            state.trail = Trail(state.trail, branch.site, _label(branch, None), fork)
        fork.rejoins = bool(states)
        states += passing
        if self.learns:
            if self._heights(states) != heights:
                _note_ways(branch, ends, passing)
            if kinship.distinct_counts(states) > counts:
                kinship.note_decision(states)
            self._forget_dead_variables(branch, states)
        return self.join(states, start)

    def _sort_by_arm(
        self, branch: Branch, states: list[State]
    ) -> tuple[list[list[State]], list[State]]:
        """The states that enter each arm, and those that enter none."""
        entering: list[list[State]] = []
        for position, arm in enumerate(branch.arms):
            if position == branch.default:
                entering.append([])
                continue
            holding: list[State] = []
            failing: list[State] = []
            for state in states:
                holds, fails = expressions.test(self, arm.condition, state)
                holding += holds
                failing += fails
            entering.append(holding)
            states = self.join(failing, self.frame.start) if len(failing) > len(states) else failing
        if branch.default is not None:
            entering[branch.default], states = states, []
        if (switch := branch.switch) and self.learns:
            subjects = [self.evaluate(switch.subject, state)[0] for state in states]
            states = [state for state, value in subjects if pass_unmatched(switch, value, state)]
        return entering, states

    def _heights(self, states: list[State]) -> set[object]:
        return {frozenset(state.heights()) for state in states}

    def _forget_dead_variables(self, branch: Branch, states: list[State]) -> None:
        """Those that are never mentioned again, so that paths which differ in them can join."""
        function = self.frame.function
        if len(states) < 2:
            return
        last_mention = self.context.program.once(reach.last_mentions, function)

        def is_dead(variable: Variable) -> bool:
            if variable.scope.function is not function or variable.kind == "parameter":
                return False
            last = last_mention.get(variable, 0 if variable.name else branch.end)
            is_in_loop = (
                branch.loops and variable.start <= branch.loops[-1] and last >= branch.loops[0]
            )
            return last < branch.end and not is_in_loop

        for variable in list(filter(is_dead, states[0].variables)):
            for state in states:
                state.variables.pop(variable, None)

    def _return(self, statement: Return, state: State, frame: Frame) -> None:
        results = frame.function.results
        wanted = len(results) if statement.values else 0
        for after, values in expressions.results(self, statement.values, wanted, state):
            for variable, value in zip(results[:wanted], values, strict=False):
                memory.store(self, variable, value, after, declares=True)
            frame.exits.append(Exit(after, statement.site))

    def _defer(self, call: Call, state: State) -> list[State]:
        after_all = []
        for after, (callee, *arguments) in expressions.operands(self, call, state):
            if calls.matters_at_exit(self, call, after, callee, arguments):
                after.deferred += (Deferred(call, callee, tuple(arguments)),)
                if self.precision.is_sliced and is_recovered(after):  # it lacks what may panic
                    raise TooCoarseError
                panics.after_defer(self, call, after.copy())
            elif len(self.frames) > 1 or self.purpose.is_summary or after.deferred:
                self._run_unseen(call, callee, arguments, after)  # later code may see what it does
            after_all.append(after)
        return after_all

    def _start_goroutine(self, call: Call, state: State) -> list[State]:
        """It is as good as handed to code out of sight, which runs it some time."""
        ways = expressions.operands(self, call, state)
        for after, (callee, *arguments) in ways:
            started = [callee.function] if type(callee) is Closure else target_of(call).functions
            self.events += [Started(each, Called(call, is_started=True)) for each in started]
            self._run_unseen(call, callee, arguments, after)
            for key in (each for each in arguments if isinstance(each, Symbol)):
                if is_new(key) or (key in after.stacks and after.stacks[key].slots):
                    unfollowed.expose(self, call, after, key)  # its height is no longer known
        return [after for after, _ in ways]

    def _run_unseen(self, call: Call, callee: Value, arguments: list[Value], state: State) -> None:
        closures.hand_over(self, callee, state, call)
        unfollowed.give_away(self, call, state, callee, arguments, target_of(call).functions)

    def _thinned(self, frame: Frame) -> list[Exit]:
        """Where many paths are to run deferred calls, one does for all that look alike to those."""
        if sum(bool(each.state.deferred) for each in frame.exits) <= _MOST_UNWOUND:
            return list(frame.exits)
        alike: dict[Hashable, list[Exit]] = {}
        for each in frame.exits:
            key = *each[1:], each.state.trail.is_doubtful, panics.watched(self, each.state)
            alike.setdefault(key, []).append(each)
        as_one = self.joining._replace(width=1)
        return [
            exits[0]._replace(state=state)
            for exits in alike.values()
            for state in joined([each.state for each in exits], as_one, frame.start)
        ]

    def _unwind(self, exit_: Exit) -> list[Exit]:
        """Runs the deferred calls. What still panics after them is lost, unless it is caught."""
        current, pending = [exit_.state], exit_.state.deferred
        exit_.state.deferred = ()
        with self.repeating():  # a loop may have deferred one call many times
            for call, callee, arguments in reversed(pending):
                current = [
                    after
                    for before in current
                    for after, _ in calls.invoke(self, call, before, callee, list(arguments))
                ]
        kept = (s for s in current if exit_.is_return or s.is_caught or not s.is_panicking)
        return [exit_._replace(state=state) for state in kept]


def _label(branch: Branch, arm: int | None) -> str:
    """None is the way that takes no arm."""
    if branch.is_if:
        return TAKEN if arm == 0 else "when this is false"
    return "when no case matches" if arm is None else TAKEN


def _note_ways(branch: Branch, ends: list[list[State]], passing: list[State]) -> None:
    ways = [Way(branch.site, arm.site, _label(branch, at)) for at, arm in enumerate(branch.arms)]
    ways.append(Way(branch.site, branch.site, _label(branch, None)))
    for way, end in zip(ways, [*ends, passing], strict=True):
        for state in end:
            state.trail = state.trail.with_ways([way])


def _note_miscount(exit_: Exit, function: Function, pushed: Number) -> None:
    state = exit_.state
    excess = state.facts.simplified(subtract(number(exit_.results(function)[0]), pushed))
    if excess != 0 and (pushed != 0 or isinstance(excess, int)):
        state.suspects = (*state.suspects[-_MOST_SUSPECTS:], exit_.site)
