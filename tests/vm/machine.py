"""Compile programs in one batch and run them on GopherLua, through the probe package."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
GO_MOD = "module example.com/generated\n\ngo 1.27\n"
STACKUTIL = (HERE / "testdata/stackutil/stackutil.go").read_text(encoding="utf-8")
IMPORTS = {
    "http": '"net/http"',
    **{name: f'"{name}"' for name in ("slices", "strings", "sync", "time")},
    "core": '"example.com/generated/internal/core"',
    "stackutil": '"example.com/generated/stackutil"',
    "input": '"example.com/vm/input"',
    "probe": '"example.com/vm/probe"',
    "world": '"example.com/vm/world"',
    "lua": 'lua "github.com/yuin/gopher-lua"',
}
STATE = r"\b(L|co|\w+\.vm)"
STACK_METHODS = (
    "Push|Insert|Pop|Remove|SetTop|Yield|Get|ToString|ToBool|CheckAny|P?Call|CallByParam|DoString"
)
WATCHED = re.compile(rf"{STATE}(?=\.({STACK_METHODS})\(|\.GetTop\(\)(?! [=<>!]))")


class Program(NamedTuple):
    name: str  # of the function under test; unique in a batch, like all that it declares
    declarations: str
    entry: str  # the field of probe.Program that starts it
    frames: tuple[str, ...] = ("", "tt")
    constructs: tuple[str, ...] = ()  # the hard parts of Go that it shows

    bystanders = ()

    @classmethod
    def callback(cls, name, declarations, **fields):
        entry = f"Callback: func(*lua.LState) lua.LGFunction {{ return {name} }}"
        return cls(name, declarations, entry, **fields)

    @property
    def is_callback(self):
        return self.entry.startswith("Callback:")

    @property
    def source(self):
        return go_file("program", self.declarations)

    def place(self, span):
        return f"line {line_of(span, self.source)}"


class Observation(NamedTuple):
    """See Observation in probe/run.go."""

    verdict: str
    reason: str
    input: list[str]
    outcome: str
    broken: list[str]
    returns: list[int]


def line_of(span, source):
    return source.count("\n", 0, span.start) + 1


def go_file(package, declarations):
    used = [line for name, line in IMPORTS.items() if re.search(rf"\b{name}\.", declarations)]
    imports = "".join(f"\t{line}\n" for line in used)
    return f"package {package}\n\nimport (\n{imports})\n\n{declarations}"


def declarations_of(source):
    return source.split("\n)\n\n", 1)[1]


def write_files(folder, files):
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="")


def write_module(folder, programs):
    """Save programs for pushcheck, each as a package of its own, and return their paths."""
    sources = {f"{program.name}/program.go": program.source for program in programs}
    write_files(folder, {"go.mod": GO_MOD, "stackutil/stackutil.go": STACKUTIL, **sources})
    return [Path(folder, name).resolve() for name in sources]


class ToolError(Exception):
    pass


def run_tool(*command, cwd, statuses=(0,)):
    environment = {**os.environ, "GOWORK": "", "GOFLAGS": "-buildvcs=false"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode not in statuses:
        raise ToolError(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def observe(programs, watch=True):
    """What each program does on every input. Unwatched, only `returns` means anything."""
    return [Observation(**seen) for seen in _run(programs, watch)["observations"]]


def observe_valid(programs):
    """The observation of each program that compiles, by program."""
    while True:
        try:
            return dict(zip(programs, observe(programs), strict=True))
        except ToolError as error:
            invalid = set(re.findall(r"(\w+)\.go:\d+", str(error)))
            if invalid.isdisjoint(program.name for program in programs):
                raise
            programs = [program for program in programs if program.name not in invalid]


def state_methods():
    """The methods of *LState, by reflection."""
    return set(_run([], watch=False)["methods"])


def _watched(code):
    """The same code, with each use of the stack passing through the probe."""
    code = WATCHED.sub(lambda use: f'probe.On({use[1]}, "at{use.start()}")', code)
    code = re.sub(r"(?m)^(func .*|\s*for .*)\{$|(?=\bgoto )", r"\g<0> probe.Step();", code)
    return code.replace("lua.NewState()", "probe.NewState()")


def _compiled(program, prepare):
    """Its part of the batch. The line directive has the compiler blame it by name."""
    frames = ", ".join(map(json.dumps, program.frames))
    entry = f"probe.Program{{{program.entry}, Frames: []string{{{frames}}}}}"
    code = prepare(program.declarations)
    return f"//line {program.name}.go:1\n{code}\nvar {program.name}Entry = {entry}\n"


def _run(programs, watch):
    prepare = _watched if watch else str
    entries = "".join(f"{program.name}Entry,\n" for program in programs)
    main = f"func main() {{ probe.Main([]probe.Program{{\n{entries}}}) }}\n"
    code = "".join(_compiled(program, prepare) for program in programs)
    helpers = STACKUTIL[STACKUTIL.index("func ") :]
    return run_main(main + code, {"stackutil/stackutil.go": go_file("stackutil", prepare(helpers))})


def write_workspace(folder, files):
    """A module that can import the packages beside this file."""
    work = f"go 1.27\n\nuse .\nuse {json.dumps(str(HERE), ensure_ascii=False)}\n"
    write_files(folder, {"go.mod": GO_MOD, "go.work": work, **files})


def run_main(declarations, other_files):
    """The JSON that a main package prints."""
    with tempfile.TemporaryDirectory() as folder:
        write_workspace(folder, {"main.go": go_file("main", declarations), **other_files})
        # Optimising the programs would take longer than running them.
        return json.loads(run_tool("go", "run", "-gcflags=-e -N -l -dwarf=false", ".", cwd=folder))
