"""Why a function cannot be lowered."""

MOST_NESTING = 500


class DamagedError(Exception):
    """A syntax error has left a node without one of its parts."""


class TooDeepError(Exception):
    """Its blocks and expressions are nested past the limit."""
