"""What the command line asks for."""

from typing import NamedTuple

from pushcheck.config import Config
from pushcheck.model import Detail, Span


class Options(NamedTuple):
    paths: tuple[str, ...] = ()  # none means the working directory
    format: str = "text"
    sarif: str | None = None
    quiet: bool = False
    callbacks: bool = False
    callers: bool = False
    show: str | None = None
    explain: str | None = None
    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()
    fail_on: str | None = None
    new_since: str | None = None
    baseline: str | None = None
    no_baseline: bool = False
    write_baseline: str | None = None
    prune_baseline: bool = False
    fix: bool = False
    diff: bool = False
    jobs: int | None = None
    hook: bool = False
    stdin_filename: str | None = None
    server: bool = False
    within: Span | None = None  # for the server: only the functions that lie in it are checked

    @property
    def detail(self) -> Detail:
        return "paths" if self.show else "names" if self.callbacks or self.callers else "verdicts"

    def override(self, config: Config) -> Config:
        return config._replace(
            rules=(config.rules if self.select is None else self.select) - self.ignore,
            fail_on=self.fail_on or config.fail_on,
            baseline=None if self.no_baseline else self.baseline or config.baseline,
        )
