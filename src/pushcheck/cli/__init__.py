"""The entry point of the command and the hooks."""

import gc
import os
import sys

from pushcheck.errors import INTERRUPTED, TROUBLE, UserError, describe_crash
lazy from pushcheck import streams
lazy from pushcheck.cli import commands


def main() -> int:
    # A run is short, and nearly all that it allocates lives to its end. So nothing is collected,
    # not even at exit: the output is already flushed, and only the server has anything to clean up.
    gc.disable()
    status = run(sys.argv[1:])
    if "pushcheck.server" not in sys.modules:
        os._exit(status)
    return status


def run(arguments: list[str]) -> int:
    """Carry out a command line, and return its exit status."""
    try:
        return commands.execute(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        streams.complain(str(error) if isinstance(error, UserError) else describe_crash(error))
        return TROUBLE
