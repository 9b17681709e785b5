"""The one comment that the analysis reads."""

import re

from pushcheck.go.scope import Function


def declared_counts(function: Function) -> tuple[int, ...]:
    """From `//pushcheck:returns 1|2`, on the line of `func` or in the comment right above it."""
    source = function.file.source
    start, end = source.rfind(b"\n", 0, function.start), source.find(b"\n", function.start)
    while start > 0:
        above = source.rfind(b"\n", 0, start)
        if not source[above + 1 : start].lstrip().startswith(b"//"):
            break
        start = above
    text = source[start + 1 : end if end > 0 else None]
    found = b"pushcheck:returns" in text and re.search(rb"pushcheck:returns\s+(\d[\d|, ]*)", text)
    return tuple(sorted({int(n) for n in re.findall(rb"\d{1,9}", found[1])})) if found else ()
