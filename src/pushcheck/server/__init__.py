"""The language server. Start at `features.py`; only `worker.py` runs the analysis."""

import gc
from importlib.util import find_spec

from pushcheck.errors import UserError
lazy from pushcheck.server.features import serve


def main() -> int:
    """Serve one editor on standard input and output, and return the exit status."""
    if not find_spec("pygls"):
        raise UserError(
            "--server needs the extra 'lsp': install pushcheck again as pushcheck[lsp],"
            " or add the package pygls to its environment"
        )
    gc.enable()  # the command turns it off, and this process lives for days
    return serve()
