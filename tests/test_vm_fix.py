"""--fix on generated callbacks and on known ones, with the compiler, gofmt and the VM as judges."""

import json
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.vm.callbacks import generate_callback
from tests.vm.engine import check_files, run_command
from tests.vm.machine import (
    GO_MOD,
    HERE,
    STACKUTIL,
    Program,
    declarations_of,
    go_file,
    observe,
    run_tool,
    write_files,
    write_module,
)

GENERATED = 600
GO_WORK = f"go 1.27\n\nuse .\nuse {json.dumps(str(HERE), ensure_ascii=False)}\n"
PUSH = "L.Push(lua.LTrue)"
NIL, MESSAGE = "L.Push(lua.LNil)", 'L.Push(lua.LString("no"))'
NUMBER = "L.Push(lua.LNumber(1))"
FLIP = 'input.Flip("flip")'


def callback(name, body, above=""):
    return Program.callback(name, f"{above}func {name}(L *lua.LState) int {{\n{body}\n}}\n")


def literal(name, parameter, body, above="", outer="L", first=""):
    inner = f"func({parameter}*lua.LState) int {{\n{body}\n}}"
    maker = f"func {name}({outer} *lua.LState) lua.LGFunction {{\n{first}return {inner}\n}}\n"
    return Program(name, above + maker, f"Callback: {name}")


def helper(name, body):
    return f"func {name}(L *lua.LState) {{\n{body}\n}}\n\n"


def keeper(name):
    return f"var {name}State *lua.LState\n\n" + helper(name, f"{name}State = L")


ONE_ANSWER = [
    callback("tooLow", f"{PUSH}\nreturn 0"),
    callback("nilAndMessage", f"{NIL}\n{MESSAGE}\nreturn 1"),
    callback("twoReturns", f"if {FLIP} {{\n{NIL}\n{MESSAGE}\nreturn 1\n}}\n{PUSH}\nreturn 0"),
    callback("declaredLow", f"{PUSH}\n{NUMBER}\nreturn 1", "//pushcheck:returns 2\n"),
    callback("declaredHigh", f"{PUSH}\nreturn 2", "//pushcheck:returns 1\n"),
    callback(
        "sameShape", f"if {FLIP} {{\n{PUSH}\n{NUMBER}\nreturn 2\n}}\n{PUSH}\n{NUMBER}\nreturn 1"
    ),
    literal("keepsOuter", "co ", f"subscribe(L)\n{PUSH}\nreturn 1", keeper("subscribe")),
    literal("keepsOuterUnnamed", "", f"listen(L)\n{PUSH}\nreturn 1", keeper("listen")),
    literal("makesTable", "co ", "L.Push(L.NewTable())\nreturn 1"),
    literal("throughHelper", "co ", "give(L)\nreturn 1", helper("give", PUSH)),
    literal("localStillUsed", "co ", f"{PUSH}\nreturn 1", "", "vm", "L := vm\ninput.Use(L)\n"),
    literal("captured", "co ", f"{PUSH}\nreturn 1"),
    literal("capturedAndLow", "co ", f"{NIL}\n{MESSAGE}\nreturn 1"),
    literal("blankParameter", "_ ", f"{PUSH}\nreturn 1"),
    literal("unnamedParameter", "", f"{PUSH}\nreturn 1"),
    literal("bothStates", "co ", f"co.Push(lua.LNil)\n{PUSH}\nreturn 2"),
    literal("alignedComments", "state ", f"{PUSH} // one\nL.Push(lua.LNil) // two\nreturn 2"),
]
# These may be left alone, but an edit that changes their width must not upset gofmt.
DELICATE = [
    callback(
        "tenthValue",
        f"{PUSH}\n" * 9 + f"{PUSH} // last\nreturn 9 // count",
        "//pushcheck:returns 10\n",
    ),
    literal("mixedComments", "state ", f"{PUSH} // one\ninput.Use(state) // two\nreturn 1"),
    literal("shadowed", "co ", f"{{\nco := 1\ninput.Use(co)\n{PUSH}\n}}\nreturn 1"),
]
TWO_ANSWERS = [
    callback("surplus", f"{PUSH}\n{NUMBER}\nreturn 1"),
    callback("sideEffect", f"load(L)\n{PUSH}\nreturn 1", helper("load", "L.Push(L.NewTable())")),
    callback("loneSideEffect", "open(L)\nreturn 0", helper("open", "L.Push(L.NewTable())")),
    callback(
        "sideEffectOnOnePath",
        f"if {FLIP} {{\n{PUSH}\n}} else {{\nstart(L)\n}}\nreturn 0",
        helper("start", PUSH),
    ),
    callback(
        "otherShape", f"if {FLIP} {{\n{NIL}\n{MESSAGE}\nreturn 2\n}}\n{PUSH}\n{NUMBER}\nreturn 1"
    ),
    callback("bothDeclared", f"{NIL}\n{MESSAGE}\nreturn 1", "//pushcheck:returns 1|2\n"),
    literal("lastUse", "co ", f"{PUSH}\nreturn 1", outer="vm", first="L := vm\n"),
    literal("onlyAssigned", "co ", f"{PUSH}\nreturn 1", "", "vm", "var L *lua.LState\nL = vm\n"),
    literal(
        "callsOnOuter",
        "co ",
        f'_ = L.CallByParam(lua.P{{Fn: L.GetGlobal("hook")}})\n{PUSH}\nreturn 1',
    ),
    literal(
        "helperAlsoKeeps",
        "co ",
        "keep(L)\nreturn 1",
        "var kept *lua.LState\n\n" + helper("keep", f"kept = L\n{PUSH}"),
    ),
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
    programs += ONE_ANSWER + DELICATE + TWO_ANSWERS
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


@pytest.mark.parametrize("name", [program.name for program in TWO_ANSWERS])
def test_a_guess_is_not_applied(fixed, name):
    assert name not in fixed.changed


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("keepsOuter", "subscribe(L)\n\t\tco.Push("),
        ("keepsOuterUnnamed", "func(co *lua.LState) int {\n\t\tlisten(L)\n\t\tco.Push("),
        ("makesTable", "co.Push(L.NewTable())"),
    ],
)
def test_only_uses_of_the_stack_are_touched(fixed, name, code):
    assert code in fixed.changed[name].declarations


def test_generated_programs_are_fixed_too(fixed):
    assert sum(name.startswith("luaCallback") for name in fixed.changed) >= GENERATED // 50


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


RECORDER = """package main

import (
	"fmt"
	"os"
	"slices"

	"example.com/vm/input"
	lua "github.com/yuin/gopher-lua"
)

var record, _ = os.Create("paths.txt")

func stack(L *lua.LState) (values []string) {
	for i := 1; i <= L.GetTop(); i++ {
		v := L.Get(i)
		values = append(values, fmt.Sprint(v.Type(), lua.LVAsBool(v), lua.LVAsString(v)))
	}
	return values
}

type maker = func(*lua.LState) lua.LGFunction

// recorded notes what Lua gets from each run that returns exactly what it added to its frame.
func recorded(name string, made maker) maker {
	return func(outer *lua.LState) lua.LGFunction {
		return func(L *lua.LState) int {
			given, outerTop := stack(L), outer.GetTop()
			count := made(outer)(L)
			all, own := stack(L), L.GetTop()-len(given)
			isKept := own >= 0 && slices.Equal(all[:len(given)], given)
			if count == own && isKept && outer.GetTop() == outerTop {
				fmt.Fprintln(record, name, input.Describe(), all[len(given):])
			}
			return count
		}
	}
}
"""


def correct_paths(folder, programs):
    """The inputs and the results of each."""
    entries = "".join(
        f'{{Callback: recorded("{p.name}", {p.entry.removeprefix("Callback: ")}),'
        f" Frames: []string{{{', '.join(map(json.dumps, p.frames))}}}}},\n"
        for p in programs
    )
    main = f"func main() {{ probe.Main([]probe.Program{{\n{entries}}}) }}\n"
    files = {
        "go.mod": GO_MOD,
        "go.work": GO_WORK,
        "stackutil/stackutil.go": STACKUTIL,
        "main.go": go_file("main", main + "".join(p.declarations for p in programs)),
        "record.go": RECORDER,
    }
    write_files(folder, files)
    run_tool("go", "run", ".", cwd=folder)
    return set((folder / "paths.txt").read_text(encoding="utf-8").splitlines())


def test_a_correct_path_gives_lua_the_same_afterwards(fixed, tmp_path):
    before = correct_paths(tmp_path / "before", [fixed.before[name] for name in fixed.changed])
    after = correct_paths(tmp_path / "after", list(fixed.changed.values()))
    assert before
    assert before < after


def test_every_remedy_compiles(tmp_path):
    programs = [generate_callback("remedy", n) for n in range(100)] + ONE_ANSWER + TWO_ANSWERS
    paths, variants, titles = write_module(tmp_path, programs), {}, set()
    for path, report in zip(paths, check_files(tmp_path, paths), strict=True):
        for remedy in (remedy for finding in report.findings for remedy in finding.remedies):
            source = bytearray(path.read_bytes())
            for span, text in sorted(remedy.edits, reverse=True):
                source[span.start : span.end] = text.encode()
            variants[f"remedy{len(variants)}/program.go"] = source.decode()
            titles.add(remedy.title)
    write_files(tmp_path, {"go.work": GO_WORK, **variants})
    run_tool("go", "build", "./remedy...", cwd=tmp_path)
    assert titles >= {
        "Return 2",
        "Return 1 at the end of the branch",
        "Do not push what is dropped",
        "Push nil",
        "Use the callback's own state",
    }


def test_gopherlua_passes_its_own_scripts_afterwards(tmp_path):
    """Some of its surplus pushes are not meant as results: counting one breaks `gmatch`."""
    module = run_tool("go", "mod", "download", "-json", "github.com/yuin/gopher-lua", cwd=HERE)
    original, copy = Path(json.loads(module)["Dir"]), tmp_path / "lua"
    for path in filter(Path.is_file, original.rglob("*")):  # the original is read-only
        (target := copy / path.relative_to(original)).parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(path.read_bytes())
    assert b" fixed" in run_command(copy, "--fix").stderr
    run_tool("go", "test", "-vet=off", "-run=^TestGlua$", ".", cwd=copy)
