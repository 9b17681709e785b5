"""Runs the engine over files, in this process or in several."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pushcheck.config import Configs
from pushcheck.errors import UserError, describe_crash
from pushcheck.files.storage import Disk
from pushcheck.files.workspace import Workspace
from pushcheck.model import WHOLE, Detail, FileReport, Problem, Span

if TYPE_CHECKING:
    from pushcheck.check import Checker

# A process must start, import the engine and parse shared helpers again. This much source pays.
BYTES_PER_PROCESS = 120_000
BYTES_PER_BATCH = 300_000
MOST_PROCESSES = 8
STATES_PER_SHARE = 60  # mentions of LState, which tell how many callbacks a file has
MOST_SHARES = 8


class Batch(NamedTuple):
    paths: list[str]
    share: slice = WHOLE


class Engine:
    """One Checker for each set of configured helpers, made when it is first needed."""

    def __init__(self, workspace: Workspace, configs: Configs, detail: Detail) -> None:
        self._workspace = workspace
        self._configs = configs
        self._detail = detail
        self._checkers: dict[object, Checker] = {}

    def check(self, path: str, share: slice = WHOLE) -> FileReport:
        from pushcheck.check import Checker

        helpers = self._configs.of_file(path).helpers
        key = frozenset(helpers.items())
        if key not in self._checkers:
            self._checkers[key] = Checker(self._workspace, helpers)
        try:
            return self._checkers[key].check(path, self._detail, share)
        except UserError:
            raise
        except Exception as error:
            crash = Problem(Span(path, 0, 0), describe_crash(error), internal=True)
            return FileReport(path, problems=(crash,))

    def check_all(self, paths: Sequence[str], jobs: int | None) -> Iterator[FileReport]:
        """A report for each path, in no particular order."""
        most = jobs or min(_cores(), MOST_PROCESSES)
        batches = sorted(self._batches(paths, most), key=self._size, reverse=True)
        worthwhile = 1 + sum(map(self._size, batches[1:])) // BYTES_PER_PROCESS
        processes = min(most, jobs or worthwhile, len(batches))
        if processes > 1 and isinstance(self._workspace.storage, Disk):
            return _merged(self._check_in_parallel(batches, processes), batches)
        return map(self.check, paths)

    def _batches(self, paths: Sequence[str], processes: int) -> Iterator[Batch]:
        """The files of a package share helpers, so only a large package or file is split."""
        batches: dict[tuple[str, int], Batch] = {}
        sizes, fair_load = Counter[str](), self._size(Batch([*paths])) // processes
        for path in paths:
            source, folder = self._workspace.read(path), os.path.dirname(path)
            shares = min(source.count(b"LState") // STATES_PER_SHARE, MOST_SHARES)
            if shares > 2 and len(source) > fair_load:
                yield from (Batch([path], slice(first, None, shares)) for first in range(shares))
                continue
            sizes[folder] += len(source)
            key = folder, sizes[folder] // BYTES_PER_BATCH
            batches.setdefault(key, Batch([])).paths.append(path)
        yield from batches.values()

    def _size(self, batch: Batch) -> int:
        return sum(len(self._workspace.read(path)) for path in batch.paths)

    def check_batch(self, batch: Batch) -> list[FileReport]:
        return [self.check(path, batch.share) for path in batch.paths]

    def _check_in_parallel(self, batches: list[Batch], processes: int) -> Iterator[FileReport]:
        import multiprocessing
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed

        os.environ["PYTHONSAFEPATH"] = "1"  # or a spawned worker imports from the working directory
        setup = self._workspace.root, self._workspace.edited, self._detail
        try:
            pool = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=setup)
        except (OSError, NotImplementedError):  # a sandbox without semaphores
            yield from (report for batch in batches for report in self.check_batch(batch))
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


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _merged(reports: Iterable[FileReport], batches: Iterable[Batch]) -> Iterator[FileReport]:
    """One report for each file, as soon as all its shares are in."""
    awaited = Counter(path for batch in batches for path in batch.paths)
    received: dict[str, list[FileReport]] = {}
    for report in reports:
        received.setdefault(report.path, []).append(report)
        if len(received[report.path]) == awaited[report.path]:
            yield FileReport.merged(*received.pop(report.path))


_engine: Engine  # of a worker process


def _start_worker(root: str, edited: Mapping[str, bytes], detail: Detail) -> None:
    import gc
    import signal
    import threading

    global _engine
    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles it
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    workspace = Workspace(root, Disk(), edited)
    _engine = Engine(workspace, Configs(workspace), detail)


def _exit_with_parent() -> None:
    """However the parent ends. A worker that lived on would hold the caller's pipes open."""
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _check_batch(batch: Batch) -> list[FileReport]:
    return _engine.check_batch(batch)
