"""Which parts of a function to lower. Most of most functions has no bearing on the result."""

from bisect import bisect_left
from collections.abc import Collection

from pushcheck.go.scope import Variable
from pushcheck.go.syntax import Node


class Focus:
    """Everything."""

    def covers(self, node: Node) -> bool:
        return True

    def tracks(self, variable: Variable) -> bool:
        return True


class NarrowFocus(Focus):
    """Only syntax that holds a mark, and only some variables. Other values are unknown."""

    def __init__(self, marks: list[int], variables: Collection[Variable]) -> None:
        self._marks = [*marks, 1 << 62]
        self._variables = variables

    def covers(self, node: Node) -> bool:
        return self._marks[bisect_left(self._marks, node.start_byte)] < node.end_byte

    def tracks(self, variable: Variable) -> bool:
        return variable in self._variables
