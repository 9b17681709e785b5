"""Standard output and standard error, which may be terminals, pipes, files or closed."""

import os
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO
lazy from hashlib import sha256

from pushcheck.errors import UserError
from pushcheck.report.terminal import paint, printable

PROGRESS_AFTER_SECONDS = 0.5


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def has_color(stream: TextIO | None) -> bool:
    return is_terminal(stream) and not os.environ.get("NO_COLOR")


def read_input() -> bytes:
    try:
        with open(0, "rb", closefd=False) as stream:
            return stream.read()
    except OSError as error:
        raise UserError(f"cannot read standard input: {error.strerror}") from error


def write(stream: TextIO | None, content: str | bytes) -> None:
    """Text is encoded for the stream, with escapes for what it lacks. Bytes go as they are."""
    if stream is None or not content:
        return
    try:
        if isinstance(content, str):
            content = content.encode(stream.encoding, "backslashreplace")
        unwritten = memoryview(content)
        while unwritten:  # an unbuffered stream may take only a part
            unwritten = unwritten[stream.buffer.write(unwritten) :]
        stream.buffer.flush()
    except OSError as error:
        # Python flushes again at exit, and would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if stream is sys.stdout and not isinstance(error, BrokenPipeError):
            raise UserError(f"cannot write to standard output: {error.strerror}") from error


def harmless(patch: bytes, stream: TextIO | None) -> str | bytes:
    """Source text that a terminal only shows, or else exact bytes that a CI runner passes over."""
    if stream is not None and stream.isatty():
        lines = patch.decode(errors="replace").replace("\r\n", "\n").split("\n")
        return "\n".join(printable(line.expandtabs(4)) for line in lines)
    if b"##[" in patch or re.search(r"[\r\n]\s*::", patch.decode(errors="replace")):
        token = sha256(patch).hexdigest().encode()  # which the patch cannot contain
        return b"::stop-commands::%s\n%s::%s::\n" % (token, patch, token)
    return patch


def complain(message: str) -> None:
    write(sys.stderr, f"{paint('error', 'error', has_color(sys.stderr))}: {printable(message)}\n")


@contextmanager
def progress(files: int, is_wanted: bool) -> Iterator[Callable[[float], None]]:
    """Counts the files on a terminal once a run turns out to be long. It takes the part done."""
    is_shown = is_wanted and is_terminal(sys.stderr)
    due, line = time.monotonic() + PROGRESS_AFTER_SECONDS, ""

    def show(part: float) -> None:
        nonlocal due, line
        if is_shown and time.monotonic() >= due:
            due, line = time.monotonic() + 0.1, f"checked {round(part * files)} of {files} files"
            write(sys.stderr, f"\r{line}")

    try:
        yield show
    finally:
        write(sys.stderr, line and f"\r{' ' * len(line)}\r")
