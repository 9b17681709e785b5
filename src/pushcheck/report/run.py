"""Everything that a format needs to know about one run."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from pushcheck.model import Callback, Caller, Finding, Problem


class Run(NamedTuple):
    """Reports sort what they show, so the sequences may come in any order."""

    root: str  # the git root, or the working directory outside git
    cwd: str
    read: Callable[[str], bytes]  # the bytes that were checked; may raise OSError
    findings: Sequence[Finding] = ()  # selected, not suppressed, not baselined, and new
    old: Sequence[Finding] = ()  # left out only because the base of --new-since has them too
    callbacks: Sequence[Callback] = ()
    callers: Sequence[Caller] = ()
    problems: Sequence[Problem] = ()
    passed_over: Mapping[str, int] = {}  # files with Lua code, by a reason such as "generated"
    suppressed: int = 0
    baselined: int = 0
    stale: int = 0  # baseline entries that match no finding
    fixed: int = 0  # findings that --fix fixed, which are no longer in `findings`
    color: bool = False  # for the stream that the result goes to
    fails: bool = False  # a finding is at or above --fail-on
