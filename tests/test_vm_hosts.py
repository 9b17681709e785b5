"""The judge of whole hosts, tried without pushcheck on hosts whose answers are known."""

from typing import NamedTuple

import pytest

from pushcheck.model import Caller, FileReport, Span
from tests.vm.compare import Trial
from tests.vm.hosts import Host, generate_host, observe_hosts, shrink_hosts, write_host
from tests.vm.machine import run_tool, write_workspace
from tests.vm.plans import POOLS, Plan
from tests.vm.surroundings import HOLDERS, TRIGGERS

RIGHT, LEAK = "right", "result-not-popped"
LEAKY = Plan(taker="nobody")
GONE_AFTER_A_VISIT = ("callback", "closed", "dropped")
ANSWERS = {
    **{Plan(holder=holder): RIGHT for holder in HOLDERS},
    **{LEAKY._replace(holder=h): RIGHT if h in GONE_AFTER_A_VISIT else LEAK for h in HOLDERS},
    **{LEAKY._replace(trigger=t): RIGHT if t == "once" else LEAK for t in TRIGGERS},
    **{LEAKY._replace(reset=reset): RIGHT for reset in ("before", "after", "deferred")},
    **{LEAKY._replace(holder=h, reset=r): RIGHT for h in POOLS for r in ("pool-get", "pool-put")},
    LEAKY._replace(reset="other-state"): LEAK,
    LEAKY._replace(reset="after", early_exit=True): LEAK,
    LEAKY._replace(holder="closed", inside="loop"): LEAK,
    LEAKY._replace(holder="closed", inside="goroutine"): RIGHT,
    LEAKY._replace(harmless_caller=True, wrappers=7): LEAK,
    LEAKY._replace(call="script"): RIGHT,
    LEAKY._replace(call="script", script="returning"): LEAK,
    LEAKY._replace(call="script", script="unseen"): LEAK,
    Plan(taker="visit", early_exit=True, wrappers=2, layout="packages"): RIGHT,
    Plan(slip="no-pop-on-exit"): LEAK,
    Plan(slip="more"): LEAK,
    Plan(slip="fewer", trigger="once"): "read-missing-result",
    Plan(slip="ignores-error"): "read-missing-result",
    Plan(slip="overpop", script="unseen", trigger="once"): "pop-underflow",
    Plan(slip="overpop", inside="goroutine", trigger="worker"): "pop-underflow",
}


@pytest.fixture(scope="module")
def observed():
    hosts = [write_host(f"known{number}", plan) for number, plan in enumerate(ANSWERS)]
    return dict(zip(ANSWERS, observe_hosts(hosts), strict=True))


@pytest.mark.parametrize("plan", ANSWERS, ids=str)
def test_known_answer(observed, plan):
    assert plan.is_fair
    assert (observed[plan].reason or observed[plan].verdict) == ANSWERS[plan]


def test_the_files_that_pushcheck_reads_compile_as_they_are(tmp_path):
    """The VM runs the same declarations as one package."""
    files = {
        f"host{number}/{path}": source.replace("/internal/", f"/host{number}/internal/")
        for number in range(20)
        for path, source in generate_host(0, number).files.items()
    }
    assert any("/internal/" in path for path in files)
    write_workspace(tmp_path, files)
    run_tool("go", "build", "./...", cwd=tmp_path)


@pytest.mark.parametrize(
    ("plan", "verdicts", "outcome"),
    [
        (LEAKY, {"askLua": "hands-over", "Host.visit": "discarded"}, "missed"),
        (LEAKY, {"askLua": "balanced", "loadLua": "assumed"}, "missed"),
        (LEAKY, {"askLua": "assumed"}, "assumed"),
        (LEAKY, {"askLua": "hands-over", "Host.visit": "undecided"}, "undecided"),
        (Plan(), {"askLua": "balanced", "loadLua": "assumed"}, "passed"),
        (Plan(), {"askLua": "faulty"}, "false-alarm"),
        (Plan(), {}, "unlisted"),
    ],
)
def test_what_verdicts_without_a_finding_come_to(observed, plan, verdicts, outcome):
    callers = (Caller(Span("0.go", 0, 0), *verdict, None) for verdict in verdicts.items())
    report = FileReport("0.go", callers=tuple(callers))
    trial = Trial(write_host("host", plan), observed[plan], report, unsifted=report)
    assert trial.outcome == outcome
    assert trial._replace(unsifted=FileReport("1.go")).outcome == "sifted"


class Run(NamedTuple):
    program: Host
    kind: str


def test_a_host_shrinks_to_the_parts_that_make_its_fault():
    def run(hosts):
        return list(map(Run, hosts, (seen.reason for seen in observe_hosts(hosts)), strict=True))

    large = Plan(slip="overpop", wrappers=7, holder="channel", layout="packages")
    [small] = shrink_hosts(run([write_host("large", large)]), run)
    assert (small.program.plan, small.kind) == (Plan(slip="overpop"), "pop-underflow")
