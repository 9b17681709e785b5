"""Which parts of a function to lower."""

from pushcheck.go.ir import Expression
from pushcheck.go.scope import Scope, Variable
from pushcheck.go.syntax import Node


class Focus:
    """Everything. One that covers less leaves values unknown, but must keep every jump."""

    def covers(self, node: Node) -> bool:
        return True

    def is_dead_end(self, statement: Node, scope: Scope) -> bool:
        """Whether it is sure to end its path, and does nothing else of interest."""
        return False

    def tracks(self, variable: Variable) -> bool:
        """Whether every assignment to it is covered."""
        return True

    def is_unassigned(self, variable: Variable) -> bool:
        """Whether one that is not tracked still has the value of its declaration."""
        return False

    def declare(self, variable: Variable, value: Expression) -> None:
        """Learns of a declaration that is covered."""


EVERYTHING = Focus()
