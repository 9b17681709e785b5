"""--fix on generated callbacks and on known ones, with the compiler, gofmt and the VM as judges."""

from typing import NamedTuple

import pytest

from tests.vm.callbacks import generate_callback
from tests.vm.engine import run_command
from tests.vm.machine import Program, declarations_of, observe, run_tool, write_module

GENERATED = 300
PUSH = "L.Push(lua.LTrue)"
FLIP = 'input.Flip("flip")'


def callback(name, body):
    return Program.callback(name, f"func {name}(L *lua.LState) int {{\n{body}\n}}\n")


def literal(name, parameter, body):
    inner = f"func({parameter}*lua.LState) int {{\n{body}\n}}"
    outer = f"func {name}(L *lua.LState) lua.LGFunction {{\nreturn {inner}\n}}\n"
    return Program(name, outer, f"Callback: {name}")


ONE_ANSWER = [
    callback("tooLow", f"{PUSH}\nreturn 0"),
    callback("lowOnBothPaths", f"if {FLIP} {{\n{PUSH}\n}} else {{\n{PUSH}\n}}\nreturn 0"),
    callback("twoReturns", f"if {FLIP} {{\n{PUSH}\n{PUSH}\nreturn 1\n}}\n{PUSH}\nreturn 0"),
    literal("captured", "co ", f"{PUSH}\nreturn 1"),
    literal("capturedAndLow", "co ", f"{PUSH}\n{PUSH}\nreturn 1"),
    literal("blankParameter", "_ ", f"{PUSH}\nreturn 1"),
    literal("unnamedParameter", "", f"{PUSH}\nreturn 1"),
    literal("bothStates", "co ", f"co.Push(lua.LNil)\n{PUSH}\nreturn 2"),
    literal("alignedComments", "state ", f"{PUSH} // one\nL.Push(lua.LNil) // two\nreturn 2"),
]
# These may be left alone, but an edit that changes their width must not upset gofmt.
DELICATE = [
    callback("tenthValue", f"{PUSH}\n" * 9 + f"{PUSH} // last\nreturn 9 // count"),
    literal("mixedComments", "state ", f"{PUSH} // one\ninput.Use(state) // two\nreturn 1"),
    literal("shadowed", "co ", f"{{\nco := 1\ninput.Use(co)\n{PUSH}\n}}\nreturn 1"),
]
FORGOTTEN = [
    callback("forgottenPush", f"{PUSH}\nreturn 2"),
    callback("forgottenOnlyPush", "L.CheckAny(1)\nreturn 1"),
    callback("forgottenReturn", f"if {FLIP} {{\nL.Push(lua.LNil)\n}}\n{PUSH}\nreturn 1"),
    callback("forgottenCount", f"if {FLIP} {{\n{PUSH}\n}}\nreturn 0"),
]


class Fixed(NamedTuple):
    before: dict[str, Program]
    changed: dict[str, Program]
    unformatted: str
    changed_again: dict[str, Program]


def differing(old, new):
    return {name: program for name, program in new.items() if program != old[name]}


@pytest.fixture(scope="module")
def fixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fix")
    programs = [generate_callback("fix", n) for n in range(GENERATED)]
    programs += ONE_ANSWER + DELICATE + FORGOTTEN
    paths = write_module(folder, programs)

    def saved():
        texts = (declarations_of(path.read_text(encoding="utf-8")) for path in paths)
        return {p.name: p._replace(declarations=t) for p, t in zip(programs, texts, strict=True)}

    run_tool("gofmt", "-w", ".", cwd=folder)
    before = saved()
    run_command(folder, "--fix")
    once, unformatted = saved(), run_tool("gofmt", "-d", ".", cwd=folder, statuses=(0, 1))
    run_command(folder, "--fix")
    return Fixed(before, differing(before, once), unformatted, differing(once, saved()))


@pytest.mark.parametrize("name", [program.name for program in ONE_ANSWER])
def test_one_right_answer_is_applied(fixed, name):
    assert name in fixed.changed


@pytest.mark.parametrize("name", [program.name for program in FORGOTTEN])
def test_a_forgotten_statement_is_not_papered_over(fixed, name):
    assert name not in fixed.changed


def test_generated_programs_are_fixed_too(fixed):
    assert sum(name.startswith("luaCallback") for name in fixed.changed) >= GENERATED // 20


def test_fixed_code_compiles_and_passes_on_the_vm(fixed):
    programs = list(fixed.changed.values())
    for program, seen in zip(programs, observe(programs), strict=True):
        assert seen.verdict != "wrong", f"{seen.reason} on {seen.input}:\n{program.source}"


def test_correct_code_is_left_alone(fixed):
    programs = [fixed.before[name] for name in fixed.changed]
    for program, seen in zip(programs, observe(programs), strict=True):
        assert seen.verdict != "right", program.source


def test_fixed_code_stays_gofmt_clean(fixed):
    assert fixed.unformatted == ""


def test_a_second_run_changes_nothing(fixed):
    assert fixed.changed_again == {}
