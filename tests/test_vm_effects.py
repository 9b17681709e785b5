"""The table of effects against GopherLua, call by call, with pushcheck as a black box."""

import re

import pytest

from pushcheck.analysis.api import METHODS
from tests.vm.calls import RAISES, USES, accessors
from tests.vm.compare import callback_under_test, default_findings
from tests.vm.engine import check_programs
from tests.vm.machine import Program, observe, state_methods

ACCESSORS = [call for call, _ in accessors()]


def measure(bodies):
    """For each body, called with no arguments: its program, the VM's counts and the report."""
    programs = [
        Program.callback(
            f"use{n}", f"func use{n}(L *lua.LState) int {{\n{body}\n}}\n", frames=("",)
        )
        for n, body in enumerate(bodies)
    ]
    counts = [seen.returns for seen in observe(programs, watch=False)]
    return list(zip(programs, counts, check_programs(programs), strict=True))


@pytest.fixture(scope="module")
def methods():
    return state_methods()


@pytest.fixture(scope="module")
def tops():
    bodies = [f"L.SetTop(3)\n{use}\nreturn L.GetTop()" for use in USES]
    return dict(zip(USES, measure(bodies), strict=True))


@pytest.fixture(scope="module")
def proofs():
    return dict(zip(ACCESSORS, measure(f"{call}\nreturn 1" for call in ACCESSORS), strict=True))


def test_the_table_has_every_method_and_no_other(methods):
    assert set(METHODS) == methods


def test_every_method_is_tried(methods):
    assert methods - set(re.findall(r"\bL\.(\w+)\(", "\n".join(USES))) == {"GetTop"}


@pytest.mark.parametrize("use", USES, ids=lambda use: " ".join(use.splitlines()[-4:]))
def test_effect_on_top(tops, use):
    program, measured, report = tops[use]
    assert bool(measured) == (use not in RAISES), "the use itself is at fault"
    predicted = callback_under_test(program, report).returns
    symbolic = any(isinstance(count, str) for count in predicted)
    if symbolic:
        assert len(measured) > 1, f"the top is always {measured}, not {predicted}"
    else:
        assert sorted(predicted) == measured


@pytest.mark.parametrize("call", ACCESSORS)
def test_which_calls_prove_that_an_argument_exists(proofs, call):
    _, returns_without_one, report = proofs[call]
    expected = "return-too-high" if returns_without_one else "returns-argument"
    assert [finding.rule for finding in default_findings(report)] == [expected]
