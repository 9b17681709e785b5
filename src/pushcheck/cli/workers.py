"""Runs the engine over files, in this process or in several."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from pushcheck.cli import describe_crash
from pushcheck.config import Configs
from pushcheck.errors import UserError
from pushcheck.files.storage import Disk
from pushcheck.files.workspace import Workspace
from pushcheck.model import Detail, FileReport, Problem, Span

if TYPE_CHECKING:
    from pushcheck.check import Checker

# A process must start, import the engine and parse shared helpers again. This much source pays.
BYTES_PER_PROCESS = 120_000
BYTES_PER_BATCH = 300_000
MOST_PROCESSES = 8


class Engine:
    """One Checker for each set of configured helpers, made when it is first needed."""

    def __init__(self, workspace: Workspace, configs: Configs, detail: Detail) -> None:
        self._workspace = workspace
        self._configs = configs
        self._detail = detail
        self._checkers: dict[object, Checker] = {}

    def check(self, path: str) -> FileReport:
        from pushcheck.check import Checker

        helpers = self._configs.of_file(path).helpers
        key = frozenset(helpers.items())
        if key not in self._checkers:
            self._checkers[key] = Checker(self._workspace, helpers)
        try:
            return self._checkers[key].check(path, self._detail)
        except UserError:
            raise
        except Exception as error:
            crash = Problem(Span(path, 0, 0), describe_crash(error), internal=True)
            return FileReport(path, problems=(crash,))

    def check_all(self, paths: Sequence[str], jobs: int | None) -> Iterator[FileReport]:
        """A report for each path, in no particular order."""
        batches = sorted(self._batches(paths), key=self._size, reverse=True)
        processes = min(jobs or self._processes_that_pay(batches), len(batches))
        if processes > 1 and isinstance(self._workspace.storage, Disk):
            return self._check_in_parallel(batches, processes)
        return (self.check(path) for batch in batches for path in batch)

    def _batches(self, paths: Sequence[str]) -> Iterable[list[str]]:
        """The files of a package share helpers, so only a large one is split."""
        batches: dict[tuple[str, int], list[str]] = {}
        sizes = Counter[str]()
        for path in paths:
            folder = os.path.dirname(path)
            sizes[folder] += self._size([path])
            batches.setdefault((folder, sizes[folder] // BYTES_PER_BATCH), []).append(path)
        return batches.values()

    def _size(self, paths: Sequence[str]) -> int:
        return sum(len(self._workspace.read(path)) for path in paths)

    def _processes_that_pay(self, batches: Sequence[Sequence[str]]) -> int:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        beside_largest = sum(map(self._size, batches[1:]))
        return min(1 + beside_largest // BYTES_PER_PROCESS, cores or 1, MOST_PROCESSES)

    def _check_in_parallel(self, batches: list[list[str]], processes: int) -> Iterator[FileReport]:
        import multiprocessing
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

        os.environ["PYTHONSAFEPATH"] = "1"  # or a spawned worker imports from the working directory
        setup = self._workspace.root, self._workspace.edited, self._detail
        try:
            pool = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=setup)
        except (OSError, NotImplementedError):  # a sandbox without semaphores
            yield from (self.check(path) for batch in batches for path in batch)
            return
        with pool:
            try:
                for done in as_completed([pool.submit(_check_batch, batch) for batch in batches]):
                    yield from done.result()
            except BrokenExecutor:
                raise UserError("a worker process died; try --jobs 1") from None
            except BaseException:  # Ctrl-C must not wait for the work in hand
                for process in multiprocessing.active_children():
                    process.terminate()
                raise


_engine: Engine  # of a worker process


def _start_worker(root: str, edited: Mapping[str, bytes], detail: Detail) -> None:
    import gc
    import signal

    global _engine
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles it
    workspace = Workspace(root, Disk(), edited)
    _engine = Engine(workspace, Configs(workspace), detail)


def _check_batch(paths: list[str]) -> list[FileReport]:
    return [_engine.check(path) for path in paths]
