"""What all runs over one repository share."""

from collections.abc import Callable, Hashable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from pushcheck.analysis.api import Lua
from pushcheck.analysis.faults import LimitError, UndecidedError
from pushcheck.analysis.marks import narrow_focus
from pushcheck.analysis.values import Symbol
from pushcheck.files.workspace import Workspace
from pushcheck.go import statements
from pushcheck.go.expressions import MOST_NESTING, TooDeepError
from pushcheck.go.focus import Focus
from pushcheck.go.ir import Block
from pushcheck.go.program import Program
from pushcheck.go.scope import Function
from pushcheck.go.syntax import DamagedError
from pushcheck.model import HelperEffect

if TYPE_CHECKING:
    from pushcheck.analysis.summaries import Summaries

T = TypeVar("T")
_UNASKED = object()


class Context:
    summaries: "Summaries"

    def __init__(self, workspace: Workspace, effects: Mapping[str, HelperEffect]) -> None:
        self.lua = Lua()
        self.program = Program(workspace, self.lua)
        self.effects = effects
        self._answers: dict[Hashable, Any] = {}
        self._bodies: dict[tuple[Function, bool], Block] = {}
        self._symbols: dict[Hashable, Symbol] = {}

    def body(self, function: Function, is_narrow: bool) -> Block:
        if (function, is_narrow) not in self._bodies:
            focus = narrow_focus(function, self.lua) if is_narrow else Focus()
            try:
                self._bodies[function, is_narrow] = statements.lower(function, focus)
            except DamagedError:
                raise UndecidedError("it has a syntax error") from None
            except TooDeepError:
                raise LimitError(f"it is nested more than {MOST_NESTING} deep") from None
        return self._bodies[function, is_narrow]

    def symbol(self, key: Hashable, name: str) -> Symbol:
        """The one symbol for a thing whose value comes from outside every run."""
        if key not in self._symbols:
            self._symbols[key] = Symbol(name, lasting=True)
        return self._symbols[key]

    def once(self, question: Callable[..., T], *arguments: Hashable) -> T:
        """`question(self, *arguments)`, which is worked out only the first time."""
        key = question, arguments  # not through `Program.once`: this is the hottest call of all
        answer: T = self._answers.get(key, _UNASKED)
        if answer is _UNASKED:
            answer = self._answers[key] = question(self, *arguments)
        return answer
