"""Bad input gets a clear answer, and the rest is still checked."""

import os
import re
import resource
import sys

import pytest

from pushcheck.report import FORMATS
from tests.command.project import denied
from tests.command.samples import ECHO, GENERATED, HIGH, LOW, callback, go, right, too_high, too_low
from tests.command.test_ordinary_files import MANY_PACKAGES, SPAWN

CONFLICT = callback(
    "damaged", "L.Push(lua.LNil)\n<<<<<<< HEAD", "return 1\n=======", "return 2\n>>>>>>> topic"
)
UNCLOSED_CALL = callback("damaged", "L.Push(lua.LNil", "return 2")


def verdicts(project, **how):
    result = project.run("--callbacks", "--format=json", **how)
    assert result.status == 0, result.err
    return {c["name"].rpartition(".")[2]: c["verdict"] for c in result.json["callbacks"]}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (500 << 20, 500 << 20))


@pytest.mark.parametrize("damaged", [CONFLICT, UNCLOSED_CALL], ids=["merge", "syntax"])
def test_a_damaged_function_is_undecided_and_the_rest_is_checked(project, damaged):
    project.write({"a.go": go(too_low(), damaged, too_high())})
    assert verdicts(project) == {"low": "miscounted", "damaged": "undecided", "high": "miscounted"}
    result = project.run("--format=sarif")
    assert re.match(r"warning: .*\n +--> a\.go:1[1-3]:\d+\n", result.err)
    (run,) = result.json["runs"]
    (invocation,) = run["invocations"]
    assert {note["level"] for note in invocation["toolExecutionNotifications"]} == {"warning"}
    assert (result.status, len(run["results"]), invocation["executionSuccessful"]) == (1, 2, True)


def test_a_missing_path(project):
    assert project.refusal("gone.go") == "error: cannot read gone.go: No such file or directory"
    assert "cannot read ./gone/...: No such file" in project.refusal("./gone/...")


@pytest.mark.parametrize("unreadable", ["sub/a.go", "sub"])
def test_an_unreadable_path(project, unreadable):
    project.write({"sub/a.go": LOW, "b.go": HIGH})
    prelude = denied(unreadable)
    assert project.refusal(prelude=prelude) == f"error: cannot read {unreadable}: Permission denied"
    project.write({".pushcheck.toml": 'exclude = ["sub"]'})
    assert project.faulty_files(prelude=prelude) == ["b.go"]


def test_a_named_pipe_is_never_opened(project):
    os.mkfifo(project.root / "pipe.go")
    assert project.write({"a.go": LOW}).faulty_files() == ["a.go"]
    assert "cannot read pipe.go: not a regular file" in project.refusal("pipe.go")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("b.go", HIGH.encode("utf-16"), "saved as UTF-16"),
        ("b.go", HIGH.encode("utf-16-le"), "saved as UTF-16"),
        ("b.go", f"// Old Mac.\n{HIGH}".replace("\n", "\r"), "end in CR alone"),
        ("notes.txt", HIGH, "not a Go file"),
    ],
)
def test_a_file_that_is_not_go_is_named(project, name, content, cause):
    result = project.write({"a.go": LOW, name: content}).run("--format=json", "a.go", name)
    (problem,) = result.json["problems"]
    assert (problem["path"], cause in problem["message"]) == (name, True)
    assert len(result.json["findings"]) == 1


@pytest.mark.parametrize("content", [b"", b"LState", b"LState\0\xff" + bytes(range(256)) * 9])
def test_empty_and_binary_files(project, content):
    assert project.write({"a.go": LOW, "b.go": content}).found() == ["a.go:8 return-too-low"]


@pytest.mark.parametrize("unclosed", ["/* ", '\\"', "({}", "func ", "interface{"])
def test_a_large_file_in_which_nothing_is_closed(project, unclosed):
    project.write({"a.go": LOW, "b.go": "package app\n"}).commit()
    project.write({"b.go": "package app\n\nfunc f(" + unclosed * 300_000})
    assert project.found("--hook", "a.go", "b.go") == ["a.go:8 return-too-low"]


def test_a_50_mb_file_is_named_and_not_read(project):
    huge = go(right()) + "// padding\n" * 5_000_000
    project.write({"a.go": LOW, "huge.go": huge, "generated.go": GENERATED + huge[:5_000_000]})
    report = project.run("--format=json", preexec_fn=cap_memory).json
    (problem,) = report["problems"]
    assert problem["path"] == "huge.go"
    assert "larger than the limit of 4 MiB" in problem["message"]
    assert len(report["findings"]) == 1


def branches(count):
    pushes = [f"if L.ToBool({n}) {{ L.Push(lua.LTrue); n++ }}" for n in range(1, count + 1)]
    return [callback("hard", "n := 0", *pushes, "return n")]


def blocks(count):
    return [callback("hard", "{" * count, "L.Push(lua.LTrue)", "}" * count, "return 1")]


def chain(count):
    links = (f"func h{n}(L *lua.LState) {{ h{n + 1}(L) }}\n" for n in range(count))
    last = f"func h{count}(L *lua.LState) {{ L.Push(lua.LTrue) }}\n"
    return [callback("hard", "h0(L)", "return 1"), *links, last]


def mutual_recursion():
    def half(name, other):
        body = f"if n == 0 {{ L.Push(lua.LTrue); return }}; {other}(L, n-1)"
        return f"func {name}(L *lua.LState, n int) {{ {body} }}\n"

    start = callback("hard", "even(L, L.CheckInt(1))", "return 1")
    return [start, half("even", "odd"), half("odd", "even")]


@pytest.mark.parametrize(
    "declarations",
    [branches(60), blocks(5000), chain(2000), mutual_recursion()],
    ids=["60 branches", "5,000 blocks", "2,000 helpers", "mutual recursion"],
)
def test_extreme_code_is_proved_or_undecided(project, declarations):
    project.write({"a.go": go(*declarations, too_low())})
    found = verdicts(project, preexec_fn=cap_memory)
    assert found["hard"] in ("balanced", "undecided")
    assert found["low"] == "miscounted"


def test_an_import_cycle(project):
    for name, other in ("ab", "ba"):
        helper = f"func Push(L *lua.LState) {{ {other}.Push(L) }}\n"
        holder = f"type Holder struct{{ {other}.Holder }}\n"
        source = go(
            too_low(),
            helper,
            holder,
            callback("loop", "Push(L)", "return 0"),
            package=name,
            imports=[f"example.com/app/{other}"],
        )
        size = f"package {name}\n\nfunc (h Holder) Size() int {{ return 0 }}\n"
        project.write({f"{name}/a.go": source, f"{name}/size.go": size})
    project.commit()
    project.edit("a/a.go", "b.Push(L)", "b.Push(L); b.Push(L)")
    assert project.found() == ["a/a.go:8 return-too-low", "b/a.go:8 return-too-low"]
    assert project.found("--hook", "a/a.go") == ["a/a.go:8 return-too-low"]


def test_an_internal_error_in_one_function_is_reported_with_its_place(project):
    prelude = """
from pushcheck import check
rule_on = check.rule_on
check.rule_on = lambda c, f, **how: 1 / 0 if f.name == "high" else rule_on(c, f, **how)
"""
    result = project.write({"a.go": go(too_high(), too_low())}).run(prelude=prelude)
    assert (result.status, "error[return-too-low]" in result.out) == (2, True)
    assert re.match(r"error: internal error.*ZeroDivisionError.*\n +--> a\.go:5:1", result.err)


def test_an_internal_error_exits_2_and_the_other_findings_still_appear(project):
    prelude = """
from pushcheck.check import Checker
check = Checker.check
Checker.check = lambda self, path, *how: 1 / 0 if "b.go" in path else check(self, path, *how)
"""
    result = project.write({"a.go": LOW, "b.go": HIGH}).run(prelude=prelude)
    assert result.status == 2
    assert "a.go:8:9" in result.out
    assert re.match(r"error: internal error .*ZeroDivisionError.*\n +--> b\.go:1:1", result.err)


MARKUP = "\x1b[2J ##[error]x \r::error::x \u202e"
TASKS = [["--format", format] for format in FORMATS] + [["--callbacks"], ["--show", "low"]]


@pytest.fixture
def marked_up(project):
    source = LOW.replace('"no"', f"`{MARKUP}\n::error::x\n`")
    return project.write({f"::error::\n::error::{MARKUP}.go": source, f"x{MARKUP}.go": "LState {"})


@pytest.mark.parametrize("task", [*TASKS, ["--write-baseline", MARKUP], [MARKUP + "gone"]], ids=str)
def test_source_text_and_names_stay_text(marked_up, task):
    printed = "".join(marked_up.run(*task)[1:])
    assert "[2J" in printed or "%5B2J" in printed
    assert not re.search(r"[\x1b\r\u202e]|##\[|^\s*::error::", printed, re.MULTILINE)


def test_a_patch_stays_text(marked_up):
    assert not re.search(r"[\x1b\u202e]", marked_up.on_terminal("--diff", env={"NO_COLOR": "1"}))
    patch = marked_up.run("--diff").out
    assert re.fullmatch(r"(?s)::stop-commands::(\w+)\n.*\n::\1::\n", patch)
    assert marked_up.call("git", "apply", input=patch.encode()).status == 0
    assert marked_up.found() == []


def test_nothing_from_the_repository_is_run(project):
    leave_mark = "open('mark', 'w')"
    modules = ["multiprocessing.py", "tree_sitter.py", "json.py"]
    project.write(MANY_PACKAGES | dict.fromkeys(modules, leave_mark)).commit()
    project.write({".gitattributes": "*.go filter=f diff=f\n", "p0/a.go": ECHO})
    for setting in ("core.fsmonitor", "filter.f.clean", "filter.f.smudge", "diff.f.textconv"):
        project.git("config", setting, "touch mark #")
    assert project.run("--new-since=HEAD", "--jobs=2", prelude=SPAWN).status == 1
    assert project.run("--hook", "p0/a.go").status == 1
    assert project.call(sys.executable, "-m", "pushcheck", "--format=json").json["findings"]
    assert not (project.root / "mark").exists()
