"""The models of GopherLua against the VM, call by call, with pushcheck as a black box."""

import re

import pytest

from pushcheck.analysis.models.gopherlua import LUA, MODELS, STATE
from tests.vm.calls import RAISES, USES, accessors
from tests.vm.compare import callback_under_test, default_findings
from tests.vm.engine import check_programs
from tests.vm.machine import HERE, Program, observe, run_tool, state_methods

ACCESSORS = [call for call, _ in accessors()]


def names_in(owner):
    return {name.rpartition(".")[2] for name in MODELS if name.rpartition(".")[0] == owner}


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


def test_the_models_have_every_method_and_no_other(methods):
    assert names_in(STATE) == methods | {"Panic"}  # a field, which holds a function


def test_the_result_types_are_those_that_go_declares():
    manual = run_tool("go", "doc", "-all", "github.com/yuin/gopher-lua", cwd=HERE)
    signature = (
        r"(?m)^func (?:\(\w+ \*?(\w+)\) )?(\w+)\(.*?\) \(?(?:err )?(\*?)([\w.]+)[^()\n]*\)?$"
    )
    declared = {
        ".".join(filter(None, (LUA, owner, name))): star + f"{LUA}." * of[0].isupper() + of
        for owner, name, star, of in re.findall(signature, manual)
    }
    modelled = {
        name: model.result
        for name, model in MODELS.items()
        if model.result and not name.startswith(f"{LUA}.LValue.")  # an interface is listed apart
    }
    assert modelled == {name: declared.get(name) for name in modelled}


def test_every_function_that_opens_a_library_is_tried():
    modelled = {name for name in names_in(LUA) if MODELS[f"{LUA}.{name}"].effect == "open_library"}
    assert modelled == set(re.findall(r"\blua\.(Open\w+)\(", "\n".join(USES)))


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
