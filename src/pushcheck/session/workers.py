"""Runs the engine over files, in this process or in several."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib import import_module
from itertools import groupby, pairwise
from math import ceil, isqrt
from typing import NamedTuple

from pushcheck.config import Configs
from pushcheck.errors import UserError, describe_crash
from pushcheck.files.storage import Disk
from pushcheck.files.workspace import Workspace
from pushcheck.model import WHOLE, Detail, FileReport, Problem, Share, Span
from pushcheck.session import background
lazy from pushcheck.check import Checker
lazy from pushcheck.session import pool

# Work is measured in mentions of LState, which tell how many functions use one.
BYTES_PER_STATE = 1000  # other source costs far less
STATES_PER_PROCESS = 4  # as much as it costs to start one, and to look at shared helpers again
STATES_PER_SHARE = 40
MOST_PROCESSES = 8
MOST_SHARES = 16
MOST_BYTES_PER_PROCESS = 1_500_000  # of source. What the engine keeps of it is 100 times as large

type Parts = Sequence[Span] | None  # of a file: those whose functions are checked, or else all


class Task(NamedTuple):
    path: str
    parts: Parts
    share: Share
    weight: int


class Engine:
    """One Checker for each set of configured helpers, made when it is first needed."""

    def __init__(self, workspace: Workspace, configs: Configs, detail: Detail) -> None:
        self._workspace = workspace
        self._configs = configs
        self._detail = detail
        self._checkers: dict[object, Checker] = {}

    def check(self, path: str, parts: Parts, share: Share = WHOLE) -> FileReport:
        helpers = self._configs.of_file(path).helpers
        key = frozenset(helpers.items())
        if key not in self._checkers:
            self._checkers[key] = Checker(self._workspace, helpers)
        try:
            return self._checkers[key].check(path, self._detail, share, parts)
        except UserError:
            raise
        except Exception as error:
            crash = Problem(Span(path, 0, 0), describe_crash(error), internal=True)
            return FileReport(path, problems=(crash,))

    def check_all(
        self, paths: Mapping[str, Parts], jobs: int | None, on_progress: Callable[[float], None]
    ) -> list[FileReport]:
        """A report for each path. `on_progress` is told which part of the work is done."""
        weights = {path: self._weight(path, parts) for path, parts in paths.items()}
        load = sum(weights.values())
        fastest = isqrt(load // STATES_PER_PROCESS)  # each further process saves less
        processes = jobs or max(1, min(background.cores(), MOST_PROCESSES, fastest))
        size = sum(len(self._workspace.read(path)) for path in paths)
        rounds = ceil(size / processes / MOST_BYTES_PER_PROCESS) if background.CAN_FORK else 1
        if processes * rounds > 1 and isinstance(self._workspace.storage, Disk):
            fair_load = load // (processes * rounds)
            files = (Task(path, paths[path], WHOLE, weights[path]) for path in paths)
            tasks = [task for file in files for task in _shares(file, fair_load)]
            if len(tasks) > 1:
                return self._share(tasks, processes, rounds, on_progress)
        reports = []
        for path, parts in paths.items():
            reports.append(self.check(path, parts))
            on_progress(len(reports) / len(paths))
        return reports

    def _share(
        self,
        tasks: Sequence[Task],
        processes: int,
        rounds: int,
        on_progress: Callable[[float], None],
    ) -> list[FileReport]:
        """Each round has fresh processes. Only the last adds to the memory of this one."""

        def run(batch: range) -> list[FileReport]:
            def tell(part: float) -> None:
                on_progress((batch.start + part * len(batch)) / len(tasks))

            own = tasks[batch.start : batch.stop]
            return pool.run(self._perform, own, _stretches(own, processes), tell)

        import_module("pushcheck.check")  # once, and not in each process
        *earlier, last = _stretches(tasks, rounds)
        shares = [share for batch in earlier for share in pool.apart(partial(run, batch))]
        shares += run(last)
        return [FileReport.merged(*own) for _, own in groupby(shares, lambda share: share.path)]

    def _weight(self, path: str, parts: Parts) -> int:
        source = self._workspace.read(path)
        code = b"".join(source[start:end] for _, start, end in parts) if parts else source
        return 1 + code.count(b"LState") + len(code) // BYTES_PER_STATE

    def _perform(self, task: Task) -> FileReport:
        return self.check(task.path, task.parts, task.share)

    def __reduce__(self) -> tuple[object, ...]:
        """A process that is not forked gets the files, but nothing that was parsed."""
        return Engine, (self._workspace, self._configs, self._detail)


def _shares(file: Task, fair_load: int) -> list[Task]:
    """Only a file that would hold up the end is split, since each process must parse it."""
    count = min(file.weight // STATES_PER_SHARE, MOST_SHARES)
    if count < 2 or file.weight <= fair_load // 2:
        return [file]
    shares = (Share(number, count) for number in range(count))
    return [file._replace(share=share, weight=file.weight // count) for share in shares]


def _stretches(tasks: Sequence[Task], most: int) -> list[range]:
    """Of about the same weight. Neighbours stay together, because they share helpers."""
    count, total = min(most, len(tasks)), sum(task.weight for task in tasks)
    starts: dict[int, int] = {}
    before = 0
    for number, task in enumerate(tasks):
        starts.setdefault((before + task.weight // 2) * count // total, number)
        before += task.weight
    return [range(*ends) for ends in pairwise([*starts.values(), len(tasks)])]
