"""Starts a worker for each check, and stops it when nobody waits for it any more."""

import asyncio
import multiprocessing
import os
import pkgutil
import sys
from collections.abc import Mapping
from multiprocessing.connection import Connection

import pushcheck
from pushcheck.server import worker
from pushcheck.server.worker import Outcome
from pushcheck.session.options import Options

_NOT_FOR_WORKERS = ("__main__", "action", "report", "server")


def prepare() -> None:
    """Have each worker forked from one process that has already imported the engine."""
    # Python would import from the editor's working directory, and outside git and Go modules the
    # analysis would take it for the repository. It may be `/`, or be deleted under us.
    os.chdir(os.path.dirname(__file__))
    os.environ["PYTHONSAFEPATH"] = "1"
    modules = (module.name for module in pkgutil.walk_packages(pushcheck.__path__, "pushcheck."))
    engine = [name for name in modules if name.split(".")[1] not in _NOT_FOR_WORKERS]
    multiprocessing.set_start_method("spawn" if sys.platform == "win32" else "forkserver")
    multiprocessing.set_forkserver_preload([worker.__name__, "tomllib", *engine])


async def check(path: str, buffers: Mapping[str, bytes], options: Options) -> Outcome:
    """`buffers` holds the text of each open file."""
    ours, theirs = multiprocessing.Pipe(duplex=False)
    arguments = options._replace(paths=(path,)), buffers, theirs
    process = multiprocessing.Process(target=worker.main, args=arguments, daemon=True)
    try:
        with theirs:
            process.start()
        return await asyncio.to_thread(_receive, ours)
    except asyncio.CancelledError:
        process.kill()
        raise
    except EOFError, OSError:
        cause = "a worker process died; if this repeats, restart the server"
        return Outcome.failure(path, buffers[path], cause, internal=True)


def _receive(connection: Connection) -> Outcome:
    with connection:
        outcome: Outcome = connection.recv()
        return outcome
