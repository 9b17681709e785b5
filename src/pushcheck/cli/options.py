"""What the command line asks for."""

from typing import NamedTuple

from pushcheck.config import Config


class Options(NamedTuple):
    paths: tuple[str, ...] = ()  # none means the working directory
    format: str = "text"
    sarif: str | None = None
    callbacks: bool = False
    show: str | None = None
    explain: str | None = None
    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()
    fail_on: str | None = None
    new_since: str | None = None
    baseline: str | None = None
    write_baseline: str | None = None
    fix: bool = False
    diff: bool = False
    jobs: int | None = None
    hook: bool = False

    def override(self, config: Config) -> Config:
        return config._replace(
            rules=(config.rules if self.select is None else self.select) - self.ignore,
            fail_on=self.fail_on or config.fail_on,
            baseline=self.baseline or config.baseline,
        )


def parse(arguments: list[str]) -> Options:
    hook = arguments[:1] == ["--hook"]
    paths = arguments[1:] if hook else arguments
    if not any(path.startswith("-") for path in paths):
        return Options(tuple(paths), hook=hook)  # argparse would add a fifth to such a run
    from pushcheck.cli import flags

    return flags.parse(arguments)
