"""Edits to the index at which a call reads the stack."""

from pushcheck.analysis.domain.stack import Act
from pushcheck.model import Edit


def with_index(read: Act, index: int) -> Edit | None:
    """None unless the function itself makes the read, with a number written out."""
    written = read.call.argument(0)
    is_literal = written.text.removeprefix("-").isdecimal()
    return Edit(written.span, str(index)) if is_literal and not read.helper else None
