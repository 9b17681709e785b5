"""Runs a caller down to the call that leaves slots, which may be many helpers below it."""

from typing import NamedTuple

from pushcheck.analysis.checks import roles
from pushcheck.analysis.checks.leftovers import Leftover, leftovers
from pushcheck.analysis.checks.trials import Trial, attempt, careful_trial, deep_trial
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.interpreter import events
from pushcheck.analysis.interpreter.run import CAREFUL, PLAIN, Context
from pushcheck.go.ir import Call
from pushcheck.go.scope import Function
from pushcheck.go.uses import Use


class Descent(NamedTuple):
    context: Context
    call: Call  # of Lua, or a push for that

    def trial_of(self, caller: Function, helpers: tuple[Function, ...]) -> Trial:
        """The cheapest run that shows where the slots go. `helpers` lead to the call."""
        context = self.context
        result = context.once(attempt, caller, False, PLAIN)
        is_deep = not self.is_made_in(result)
        if is_deep:
            result = deep_trial(context, caller, is_careful=False)
        if not (result.failure or self.is_made_in(result)):
            return self._past_summaries(result, helpers)
        if not any(map(_may_be_misjudged, self.left_by(result))):
            return result
        if is_deep:
            return deep_trial(context, caller, is_careful=True)
        return context.once(careful_trial, caller, False)

    def _past_summaries(self, coarse: Trial, helpers: tuple[Function, ...]) -> Trial:
        """A summary leaves out what recursive calls do, and the states that a join has lost."""
        precision = CAREFUL._replace(follows_all=True, enters=helpers)
        result = self.context.once(attempt, coarse.function, False, precision)
        return coarse if result.failure else result

    def runner_of(self, use: Use) -> Function | None:
        """The function around a use, if a run of it is followed down to the call."""
        if use.user is None:
            return None
        context = self.context
        runner = roles.runner(context, use.user)
        result = context.once(attempt, runner, roles.is_callback(context, runner), PLAIN)
        return runner if self.is_made_in(result) else None

    def is_made_in(self, result: Trial) -> bool:
        """A push may be for a call that a literal or a helper makes."""
        home = self.call.site.scope.function
        sites = (each.call.act.call.site for each in result.observed(events.Called))
        if any(site.scope.function is home for site in sites):
            return True
        taken = (each.slots.act.call for each in result.observed(events.Taken))
        return self.call in taken or bool(self.left_by(result))

    def left_by(self, result: Trial) -> list[Leftover]:
        found = leftovers(result, pushed_by=self.call)
        return [each for each in found if each.slots.act.call is self.call]


def rules_out_call(result: Trial) -> bool:
    """For a run that does not get to the call: whether it has followed all that may lead there."""
    helpers = result.precision.enters
    return bool(helpers) and not any(
        each.functions is None or any(f.is_literal or f in helpers for f in each.functions)
        for each in result.observed(events.Unfollowed)
    )


def _may_be_misjudged(left: Leftover) -> bool:
    """Only a careful run tells which paths remove the slots, and which state a join has lost."""
    is_lost = type(left.key) is Symbol or left.exit.state.is_blurred(left.key)
    return left.is_ever_removed or is_lost
