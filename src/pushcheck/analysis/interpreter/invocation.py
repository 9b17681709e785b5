"""One call of something that has a model, on one path."""

from collections.abc import Callable
from typing import NamedTuple

from pushcheck.analysis.domain.state import State
from pushcheck.analysis.domain.symbols import Symbol
from pushcheck.analysis.domain.values import Number, Value, number
from pushcheck.analysis.interpreter import boxes
from pushcheck.analysis.interpreter.access import Access
from pushcheck.analysis.interpreter.run import Returns, Run
from pushcheck.analysis.targets import Target
from pushcheck.go.ir import Call


class Invocation(NamedTuple):
    run: Run
    state: State
    call: Call
    target: Target
    receiver: Value
    arguments: list[Value]

    def access(self) -> Access:
        """To the stack of the receiver."""
        return Access(self.run, self.state, self.receiver, self.run.act(self.call))

    def argument(self, position: int) -> Value:
        return self.arguments[position] if position < len(self.arguments) else Symbol()

    def lua_argument(self, position: int) -> Value:
        """One that is passed as an LValue."""
        return boxes.box(self.argument(position), self.call.argument_type(position))

    def number(self, position: int) -> Number:
        """A count or an index, which a run over a slice must not guess."""
        value = self.argument(position)
        self.run.require(value)
        return number(value)

    def gives(self, *results: Value) -> Returns:
        return [(self.state, list(results))]


type Effect = Callable[[Invocation], Returns]
