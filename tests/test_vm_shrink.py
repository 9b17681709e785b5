"""The shrinker, with the VM as the only judge."""

from typing import NamedTuple

from tests.vm.callbacks import generate_callback
from tests.vm.callers import generate_caller
from tests.vm.machine import Program, observe_valid
from tests.vm.shrink import shrink


class Run(NamedTuple):
    program: Program
    kind: str


def run_valid(programs):
    return [Run(program, seen.reason) for program, seen in observe_valid(programs).items()]


def length(run):
    return run.program.declarations.count("\n")


def test_a_loop_that_has_lost_its_step_is_cut_short():
    source = "func luaStuck1(L *lua.LState) int {\n\tfor at := 0; at < 1; {\n\t}\n\treturn 0\n}\n"
    [run] = run_valid([Program.callback("luaStuck1", source)])
    assert run.kind == "never ends"


def test_long_programs_become_short_and_keep_their_fault():
    programs = [make(0, n) for make in (generate_callback, generate_caller) for n in range(200)]
    programs = [p for p in programs if not p.constructs]  # these need more than ten lines
    runs = {run.kind: run for run in run_valid(programs) if 25 <= length(run) <= 45}
    chosen = [runs[rule] for rule in ("return-too-low", "read-missing-result")]
    shrunk = shrink(chosen, run_valid)
    assert [run.kind for run in shrunk] == [run.kind for run in chosen]
    assert max(map(length, shrunk)) <= 10
