"""The ways in which a run can end early."""


class UndecidedError(Exception):
    """A function cannot be followed. The message says why."""


class LimitError(UndecidedError):
    """It is past a stated limit."""


class RecursiveError(UndecidedError):
    """A helper calls itself, and no simple effect fits."""


class TooCoarseError(Exception):
    """A run over a slice of a function needs something that the slice left out."""


class NeedsContextError(Exception):
    """A helper depends on its caller's stack, so no summary can stand for it."""


class BorrowingError(Exception):
    """An outer state that was taken for the callback's own has turned out to be another."""
