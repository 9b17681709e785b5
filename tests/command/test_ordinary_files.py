"""Files, paths and terminals as people really have them."""

import os
import signal
import subprocess
from urllib.parse import unquote

import pytest

from pushcheck.report import FORMATS
from tests.command.project import Project, command
from tests.command.samples import HIGH, LOW, RIGHT, callback, go, too_high, too_low

GBK = "// 返回两个值".encode("gbk")
CGO = LOW.replace("\nimport", '\n// #include <stdlib.h>\nimport "C"\nimport')
UNFORMATTED = """package app;import(lua "github.com/yuin/gopher-lua";)
  func low( L * lua . LState )(int){L .Push( lua.LNil );L.
Push(lua.LString("no"),
) ;  return (1)}"""
SPAWN = "import os; del os.fork"
MANY_PACKAGES = {f"p{n}/a.go": go(too_low(), too_high()) for n in range(6)}


@pytest.mark.parametrize(
    ("source", "line", "column"),
    [
        pytest.param(LOW, 8, 9, id="clean"),
        pytest.param(LOW.replace("\n", "\r\n"), 8, 9, id="CRLF"),
        pytest.param("\ufeff" + LOW, 8, 9, id="BOM"),
        pytest.param(LOW.rstrip(), 8, 9, id="no final newline"),
        pytest.param(UNFORMATTED.replace("(1)", "1"), 4, 13, id="not gofmt"),
        pytest.param(LOW.replace("L ", "状态 ").replace("L.", "状态."), 8, 9, id="Chinese name"),
        pytest.param(LOW.replace("return", "/* 返回 */ return"), 8, 18, id="Chinese comment"),
        pytest.param(LOW.encode().replace(b"{", b"{ " + GBK), 8, 9, id="GBK comment"),
        pytest.param(CGO, 10, 9, id="cgo"),
        pytest.param(go(too_low(), package="app_test"), 8, 9, id="test package"),
    ],
)
def test_a_file_gives_the_same_finding_however_it_is_saved(project, source, line, column):
    project.write({"a_test.go": source, "b.go": RIGHT})
    report = project.run("--format=json").json
    places = [(f["rule"], f["line"], f["column"]) for f in report["findings"]]
    assert (places, report["problems"]) == ([("return-too-low", line, column)], [])
    assert f"a_test.go:{line}:{column}" in project.run().out


def test_build_tagged_twins_are_each_checked_with_their_own_helper(project):
    def twin(tag, pushes, count):
        helper = "func results(L *lua.LState) {\n" + "\tL.Push(lua.LNil)\n" * pushes + "}\n"
        return f"//go:build {tag}\n\n" + go(
            callback("get", "results(L)", f"return {count}"), helper
        )

    project.write({"one.go": twin("fast", 1, 1), "two.go": twin("!fast", 2, 2)})
    assert project.found() == []
    project.write({"two.go": twin("!fast", 2, 1)})
    assert project.found() == ["two.go:9 return-too-low"]


def test_a_test_package_does_not_lend_its_helpers_to_the_package(project):
    one = "func results(L *lua.LState) { L.Push(lua.LNil) }\n"
    two = "func results(L *lua.LState) { L.Push(lua.LNil); L.Push(lua.LNil) }\n"
    get = callback("get", "results(L)", "return 1")
    project.write({"a.go": go(get), "b.go": go(one), "a_test.go": go(get, two, package="app_test")})
    assert project.found() == ["a_test.go:7 return-too-low"]


@pytest.mark.parametrize(
    "name",
    [
        "my dir/a b.go",
        "100%20.go",
        "#1.go",
        "a,b.go",
        "模块/文件.go",
        "-x.go",
        "--fix.go",
        "-d/a.go",
    ],
)
def test_awkward_paths(project, name):
    project.write({name: LOW})
    assert project.faulty_files() == project.faulty_files(name) == [name]
    assert name in project.run("--hook", name).out
    (result,) = project.run("--format=sarif").json["runs"][0]["results"]
    assert unquote(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) == name
    project.commit()
    assert project.found("--new-since=HEAD") == []


@pytest.mark.parametrize("format", FORMATS)
def test_a_name_that_is_not_utf8(project, format):
    project.write({os.fsdecode("文件.go".encode("gbk")): LOW})
    assert project.run("--format", format).status == 1
    project.run("--write-baseline=b.json")
    assert project.run("--format", format, "--baseline=b.json").status == 0


def test_links_lead_to_one_finding_under_the_real_name(project):
    project.write({"real/a.go": LOW})
    links = {
        "alias": "real",
        "b.go": "real/a.go",
        "real/up": "..",
        "loop.go": "loop.go",
        "c.go": "gone",
    }
    for link, target in links.items():
        (project.root / link).symlink_to(target)
    for paths in ([], ["alias"], ["b.go"], ["alias/a.go", "real"]):
        assert project.faulty_files(*paths) == ["real/a.go"]
    assert "cannot read loop.go: Too many levels" in project.refusal("loop.go")
    project.commit()
    assert project.found("--new-since=HEAD") == []


def test_a_repository_reached_through_a_link(project):
    project.write({"a.go": LOW})
    (link := project.root.parent / "link").symlink_to(project.root)
    assert project.faulty_files(str(link / "a.go"), cwd=link) == ["a.go"]


def test_from_a_subfolder_only_text_paths_change(project):
    project.write({"sub/a.go": LOW, "b.go": HIGH})
    assert project.faulty_files(cwd="sub") == ["sub/a.go"]
    lines = project.run("--format=concise", "..", cwd="sub").out.splitlines()
    assert [line.split(":")[0] for line in lines] == ["../b.go", "a.go"]


def test_in_a_linked_work_tree(project):
    project.write({"sub/a.go": LOW}).commit()
    project.git("worktree", "add", "../linked")
    linked = Project(project.root.parent / "linked", project.environment).write({"sub/b.go": HIGH})
    assert linked.faulty_files(cwd="sub") == ["sub/a.go", "sub/b.go"]
    assert linked.faulty_files("--new-since=main", cwd="sub") == ["sub/b.go"]


def test_outside_git_paths_start_at_the_working_directory(folder):
    folder.write({"go.mod": "module app\n", "sub/a.go": LOW})
    assert folder.faulty_files() == ["sub/a.go"]
    assert folder.faulty_files(cwd="sub") == ["a.go"]


def test_neither_git_nor_go_is_needed(project):
    project.write({"a.go": LOW})
    assert project.faulty_files(env={"PATH": ""}) == ["a.go"]
    assert "cannot run git" in project.refusal("--new-since=HEAD", env={"PATH": ""})


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "gbk"])
def test_a_terminal_that_is_not_utf8(project, encoding):
    project.write({"文件😀.go": go(too_low("取值"))})
    env = {"PYTHONUTF8": "0", "PYTHONIOENCODING": encoding, "LC_ALL": "C.UTF-8"}
    result = project.run(env=env)
    assert (result.status, "\\U0001f600.go:8:9" in result.out) == (1, True)
    assert project.faulty_files(env=env) == ["文件😀.go"]


def test_colour_is_for_terminals_that_want_it(project):
    project.write({"a.go": LOW})
    assert "\x1b[" in project.on_terminal()
    assert "\x1b" not in project.on_terminal(env={"NO_COLOR": "1"})
    assert "\x1b" not in project.on_terminal(env={"TERM": "dumb"})
    assert "\x1b" not in "".join(project.run()[1:])


def test_a_long_run_shows_progress_on_a_terminal_and_then_wipes_it(project):
    project.write({"a/a.go": RIGHT, "b/a.go": RIGHT})
    prelude = "from pushcheck import streams; streams.PROGRESS_AFTER_SECONDS = 0"
    screen = project.on_terminal(prelude=prelude, env={"NO_COLOR": "1"})
    assert screen.startswith("\rchecked 1 of 2 files")
    assert " \rNo findings" in screen
    assert "checked" not in project.run(prelude=prelude).err


def test_a_closed_pipe_changes_nothing_else(project):
    reader, writer = os.pipe()
    os.close(reader)
    result = project.write({"a.go": LOW}).run("--sarif=out.sarif", stdout=writer)
    os.close(writer)
    assert (result.status, result.err) == (1, project.run().err)
    assert "return-too-low" in project.read("out.sarif")


def test_closed_streams(project):
    project.write({"a.go": LOW})
    assert project.call("sh", "-c", '"$0" >&- 2>&-', *command()).status == 1


def test_output_that_cannot_be_written_is_an_error(project):
    project.write({"a.go": LOW})
    with open(project.root / "go.mod") as read_only:
        assert "cannot write to standard output" in project.refusal(stdout=read_only)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_a_run_quietly_and_leaves_no_process(project, jobs):
    stuck = """
import os, signal, time, pushcheck.check
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits SIG_IGN
pushcheck.check.Checker.check = lambda *_, **__: (os.write(1, b"."), time.sleep(600))
"""
    project.write(MANY_PACKAGES)
    how = {"cwd": project.root, "env": project.environment, "start_new_session": True}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*command(stuck), "--jobs", jobs], **how, **pipes) as process:
        process.stdout.read(int(jobs))
        os.killpg(process.pid, signal.SIGINT)
        # A worker that lived on would hold the pipes open.
        assert process.communicate(timeout=60) == (b"", b"")
    assert process.returncode == 130


@pytest.mark.parametrize("prelude", [None, SPAWN], ids=["default", "no fork"])
def test_parallel_and_serial_runs_agree(project, prelude):
    project.write(MANY_PACKAGES | {"p0/.pushcheck.toml": 'ignore = ["return-too-low"]'})
    for flags in (["--format=json"], ["--callbacks"], ["--diff"]):
        serial = project.run("--jobs=1", *flags)
        assert "p5/a.go" in serial.out
        assert project.run("--jobs=3", *flags, prelude=prelude) == serial


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_much_source_is_checked_in_rounds_of_fresh_processes(project, jobs):
    prelude = """
import os, pushcheck.check, pushcheck.session.workers as workers
workers.MOST_BYTES_PER_PROCESS = 100
check = pushcheck.check.Checker.check
pushcheck.check.Checker.check = lambda *a: (os.write(2, b"<%d>" % os.getpid()), check(*a))[1]
"""
    in_rounds = project.write(MANY_PACKAGES).run("--jobs", jobs, "--quiet", prelude=prelude)
    assert in_rounds.out == project.run().out
    assert len(set(in_rounds.err.split(">")[:-1])) > int(jobs)


@pytest.mark.parametrize(
    ("failure", "message"),
    [
        ("os._exit(9)", "try --jobs 1"),
        ("fail('no luck')", "error: no luck"),
    ],
)
def test_a_worker_that_fails_fails_the_run(project, failure, message):
    prelude = f"""
import os, pushcheck.check, pushcheck.errors, pushcheck.model
command, (started, start) = os.getpid(), os.pipe()
def fail(cause): raise pushcheck.errors.UserError(cause)
def check(_, path, *rest):
    if os.getpid() != command:
        os.write(start, b"." * 10)
        {failure}
    os.read(started, 1)  # or the command might do all the work itself
    return pushcheck.model.FileReport(path)
pushcheck.check.Checker.check = check
"""
    assert message in project.write(MANY_PACKAGES).refusal("--jobs=2", prelude=prelude)


def test_processes_that_share_one_large_file_agree_with_one_process(project):
    functions = [(too_low, too_high)[n % 3 > 0](f"f{n}") for n in range(450)]
    project.write({"a.go": go(*functions) + "func broken( {"})
    for flags in (["--format=json"], ["--callbacks"]):
        serial = project.run("--jobs=1", *flags)
        assert "f449" in serial.out
        assert project.run("--jobs=3", *flags) == serial


def test_output_does_not_depend_on_hashing_or_the_order_of_paths(project):
    project.write(MANY_PACKAGES)
    forwards = project.run(*MANY_PACKAGES, env={"PYTHONHASHSEED": "1"})
    assert forwards == project.run(*reversed(MANY_PACKAGES), env={"PYTHONHASHSEED": "2"})
    assert forwards.err.startswith("12 findings")
