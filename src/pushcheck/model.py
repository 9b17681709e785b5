"""What a check produces. Filters and reports know the analysis only through these records."""

from typing import Literal, NamedTuple

Verdict = Literal["balanced", "assumed", "miscounted", "undecided", "not-a-callback"]
CallerVerdict = Literal["balanced", "hands-over", "discarded", "assumed", "faulty", "undecided"]
type Detail = Literal["verdicts", "names", "paths"]  # of callbacks; each adds to the one before it


class Share(NamedTuple):
    """One of several equal parts of the functions of a file."""

    number: int
    shares: int

    def among(self, functions: int) -> slice:
        """Neighbours stay together, because they tend to have the same helpers."""
        return slice(*(functions * end // self.shares for end in (self.number, self.number + 1)))


WHOLE = Share(0, 1)


class Span(NamedTuple):
    """A range of bytes in a file as it is saved, BOM and line ends included."""

    path: str  # absolute
    start: int
    end: int


class Step(NamedTuple):
    """One stop on a path. It may lie in another file, and may cover several lines."""

    span: Span
    label: str


class Edit(NamedTuple):
    """A replacement. An empty span inserts, and an empty text deletes."""

    span: Span
    text: str


class Remedy(NamedTuple):
    """One way to fix a finding."""

    title: str  # such as "Return 2"
    edits: tuple[Edit, ...]  # in the finding's file, to be applied together
    is_safe: bool = False  # the code shows that this is meant. It adds and removes no line


class Identity(NamedTuple):
    """What a finding is known by when the code has changed. It holds no position and no path."""

    rule: str
    function: str  # a literal adds the strings and names beside it: `open json 'decode'`
    code: str  # where the fault shows, and the conditions around that, without local names
    branch: str = ""  # the way through the function that is to blame, if others are right
    digest: str = ""  # of the function's body and the fault's place in it, less local names
    shape: str = ""  # the same, less all names

    @property
    def cause(self) -> str:
        return self.branch or self.code


class Finding(NamedTuple):
    rule: str
    span: Span
    message: str
    label: str  # what the other side receives, shown under the span
    steps: tuple[Step, ...]  # the path to the span, in the order that it runs
    help: str
    function: str  # qualified Go name; a literal adds its Lua name where that is known
    context: str  # what a baseline of format 1 knows it by, together with `function`
    identity: Identity
    remedies: tuple[Remedy, ...] = ()  # the likeliest first, and only that one may be safe
    is_note: bool = False  # it can do no harm in this program, whatever the level of its rule

    @property
    def edits(self) -> tuple[Edit, ...]:
        """Of the likeliest remedy."""
        return self.remedies[0].edits if self.remedies else ()

    @property
    def safe(self) -> bool:
        """Whether --fix applies `edits`."""
        return bool(self.remedies) and self.remedies[0].is_safe


class Route(NamedTuple):
    """One distinct path through a callback."""

    steps: tuple[Step, ...]
    pushed: tuple[str, ...]  # source text of each value left on the stack, bottom first
    returned: str  # the count, such as "2" or "len(words)+1"
    span: Span  # of the return


class Callback(NamedTuple):
    span: Span  # from `func` to the closing brace
    name: str
    lua_name: str | None
    verdict: Verdict
    returns: tuple[int | str, ...]
    reason: str | None
    routes: tuple[Route, ...]
    module: str | None = None  # the Lua module that has it under `lua_name`
    signature: str | None = None  # such as `store.get(string, number?) -> string | nil, string`


class Move(NamedTuple):
    """One step of a caller that uses a stack."""

    step: Step
    stack: tuple[str, ...]  # what the caller has on it afterwards, bottom first


class Caller(NamedTuple):
    """A function that calls Lua, or takes the results of a helper that does."""

    span: Span  # from `func` to the closing brace
    name: str
    verdict: CallerVerdict
    reason: str | None
    paths: tuple[tuple[Move, ...], ...] = ()


class Problem(NamedTuple):
    """Something that kept code from being checked."""

    span: Span
    message: str
    internal: bool = False  # a fault in pushcheck itself, which makes the run exit 2


class FileReport(NamedTuple):
    path: str
    findings: tuple[Finding, ...] = ()  # of every rule, selected or not
    callbacks: tuple[Callback, ...] = ()
    problems: tuple[Problem, ...] = ()
    directives: tuple[Span, ...] = ()  # comments that mention `pushcheck:` or `nolint`
    functions: tuple[Span, ...] = ()  # all of them, if there is a directive to give a scope
    callers: tuple[Caller, ...] = ()

    def merged(self, *others: FileReport) -> FileReport:
        """With the reports on other shares of the file, in source order, and nothing said twice."""
        reports = (self, *others)
        findings = [finding for report in reports for finding in report.findings]
        # A fault in a literal may also be met from the function around it, which has a better name.
        findings.sort(key=lambda finding: finding.function.count("."), reverse=True)
        distinct = {(f.span, f.rule, f.identity.branch, f.identity.shape): f for f in findings}
        callbacks = (callback for report in reports for callback in report.callbacks)
        callers = (caller for report in reports for caller in report.callers)
        return self._replace(
            findings=tuple(sorted(distinct.values(), key=lambda f: (f.span, f.rule, f.steps))),
            callbacks=tuple(sorted(callbacks, key=lambda callback: callback.span)),
            callers=tuple(sorted(callers, key=lambda caller: caller.span)),
            problems=tuple(sorted({problem for report in reports for problem in report.problems})),
        )


class HelperEffect(NamedTuple):
    """What a helper in another module does to the stack, as the configuration declares it."""

    pushes: int = 0
    pops: int = 0
    raises: bool = False
    returns_count: bool = False  # its int result is the number that it pushed
