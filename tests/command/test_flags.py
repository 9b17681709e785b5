import json
import re
from pathlib import Path

import pytest

from pushcheck import __version__
from pushcheck.report import FORMATS
from tests.command.samples import ECHO, HIGH, LOW, NO_LUA, RIGHT, callback, go, right, too_low

UNDECIDED = go(callback("opaque", "L.Push(lua.LNil)", "return rand.Int()"), imports=["math/rand"])
REGISTERED = go(
    "type Store struct{}\n",
    """func (s *Store) get(L *lua.LState) int {
	if L.GetTop() == 0 {
		L.Push(lua.LNil)
		L.Push(lua.LString("no key"))
		return 2
	}
	L.Push(lua.LTrue)
	return 1
}
""",
    too_low(),
    'func open(L *lua.LState, s *Store) {\n\tL.Register("fetch", s.get)\n}\n',
)


def test_a_clean_run_says_so_on_standard_error(project):
    result = project.write({"a.go": RIGHT}).run()
    assert result == (0, "", "No findings; 1 callback: 1 balanced\n")


@pytest.mark.parametrize("format", FORMATS)
def test_findings_exit_1_in_every_format(project, format):
    result = project.write({"a.go": LOW}).run("--format", format)
    assert result.status == 1
    assert "return-too-low" in result.out
    assert result.err.startswith("1 finding")
    assert "--explain return-too-low" in result.err


def test_sarif_file_comes_from_the_same_run(project):
    result = project.write({"a.go": LOW}).run("--sarif", "out.sarif")
    assert result.out == project.run().out
    assert project.read("out.sarif") == project.run("--format=sarif").out


def test_sarif_file_is_written_when_there_is_no_lua(project):
    project.write({"a.go": NO_LUA, "out.sarif": "stale"}).run("--sarif", "out.sarif")
    assert json.loads(project.read("out.sarif"))["runs"][0]["results"] == []


@pytest.mark.parametrize(
    ("flags", "rules"),
    [
        ("", "return-too-high return-too-low"),
        ("--select return-too-low", "return-too-low"),
        ("--select undecided,return-too-low", "return-too-low undecided"),
        ("--select undecided --select return-too-low", "return-too-low undecided"),
        ("--select default,undecided --ignore return-too-low", "return-too-high undecided"),
        ("--select all", "return-too-high return-too-low undecided"),
        ("--ignore return-too-high", "return-too-low"),
    ],
)
def test_selection(project, flags, rules):
    project.write({"high.go": HIGH, "low.go": LOW, "opaque.go": UNDECIDED})
    assert [finding["rule"] for finding in project.findings(*flags.split())] == rules.split()


@pytest.mark.parametrize(
    ("flags", "statuses"),
    [
        ("", [0, 1, 1]),
        ("--fail-on note", [1, 1, 1]),
        ("--fail-on error", [0, 0, 1]),
        ("--fail-on never", [0, 0, 0]),
    ],
)
def test_fail_on(project, flags, statuses):
    files = {"note.go": UNDECIDED, "warning.go": ECHO, "error.go": LOW}
    results = [project.write(files).run(name, "--select=all", *flags.split()) for name in files]
    assert [result.status for result in results] == statuses
    assert all(result.out for result in results)


def test_flags_may_stand_among_paths(project):
    project.write({"a.go": LOW, "b.go": HIGH, "c.go": ECHO})
    assert project.faulty_files("a.go", "--fail-on", "never", "--", "b.go") == ["a.go", "b.go"]


def test_callbacks_are_listed_in_place_of_findings(project):
    result = project.write({"a.go": REGISTERED}).run("--callbacks", "--format=json")
    listed = [(c["line"], c["lua_name"], c["verdict"]) for c in result.json["callbacks"]]
    assert listed == [(7, "fetch", "balanced"), (17, None, "miscounted")]
    assert result.status == 0
    assert re.search(r"a\.go:7 +balanced +fetch", project.run("--callbacks").out)


@pytest.mark.parametrize(
    "name", ["fetch", "get", "Store.get", "(*Store).get", "a.go:7", "a.go:11:3"]
)
def test_show_finds_a_callback(project, name):
    result = project.write({"a.go": REGISTERED}).run("--show", name)
    assert result.status == 0
    assert re.findall(r"^path .*", result.out, re.MULTILINE) == ["path 1 of 2", "path 2 of 2"]


def test_show_gives_every_callback_of_that_name(project):
    project.write({"a/a.go": RIGHT, "b/b.go": go(right(), too_low())})
    shown = project.run("--show", "right").out
    assert ("a/a.go:5" in shown, "b/b.go:5" in shown, "low" in shown) == (True, True, False)


def test_show_takes_the_innermost_callback_on_a_line(project):
    inner = "L.Push(L.NewFunction(func(L *lua.LState) int {", "\treturn 0", "}))"
    project.write({"a.go": go(callback("outer", *inner, "return 1"))})
    assert "returns 1" not in project.run("--show", "a.go:7").out
    assert "returns 1" in project.run("--show", "a.go:9").out


def test_quiet_prints_findings_only(project):
    assert project.write({"a.go": RIGHT}).run("--quiet") == (0, "", "")
    assert project.write({"a.go": LOW}).run("--quiet") == (1, project.run().out, "")


@pytest.mark.parametrize("name", ["a.go", "new.go", "new/folder/a.go"])
def test_standard_input_is_checked_as_the_named_file(project, name):
    project.write({"a.go": HIGH, "other.go": ECHO})
    assert project.found("--stdin-filename", name, input=LOW.encode()) == [
        f"{name}:8 return-too-low"
    ]
    assert project.read("a.go") == HIGH
    assert not list(project.root.glob("new*"))


def test_standard_input_sees_its_package_and_its_settings(project):
    project.write({"h.go": go("func one(L *lua.LState) { L.Push(lua.LNil) }\n")})
    source = go(callback("get", "one(L)", "return 2")).encode()
    assert project.found("--stdin-filename=a.go", input=source) == ["a.go:7 return-too-high"]
    project.write({".pushcheck.toml": 'exclude = ["a.go"]'})
    assert project.found("--stdin-filename=a.go", input=source) == []


def test_the_server_says_what_to_install(folder):
    prelude = "import sys; sys.modules['pygls'] = None"
    assert "pushcheck[lsp]" in folder.refusal("--server", prelude=prelude)


def test_explain_needs_no_project(folder):
    result = folder.write({".pushcheck.toml": "broken"}).run("--explain", "return-too-low")
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith("error[return-too-low]")


def test_version(folder):
    assert folder.run("--version") == (0, f"pushcheck {__version__}\n", "")


def test_the_manual_has_every_flag(folder):
    manual = (Path(__file__).parents[2] / "docs/command.md").read_text(encoding="utf-8")
    flags = set(re.findall(r"--[a-z-]+", folder.run("--help").out))
    assert flags == set(re.findall(r"^\| `(--[a-z-]+)", manual, re.MULTILINE))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--formt", "json"], "unknown option '--formt'; did you mean '--format'?"),
        (["--format", "serif"], "did you mean 'sarif'?"),
        (["--select", "return-to-low"], "did you mean 'return-too-low'?"),
        (["--explain", "yield"], "unknown rule 'yield'"),
        (["--fail-on", "warn"], "did you mean 'warning'?"),
        (["--jobs", "0"], "'0' is not a number from 1 up"),
        (["--new-since", ""], "--new-since: the value is empty"),
        (["--baseline"], "--baseline: expected one argument"),
        (["--fix", "--diff"], "not allowed with"),
        (["--callbacks", "--format=sarif"], "--callbacks prints text or json"),
        (["--callers", "--format=github"], "--callers prints text or json"),
        (["--stdin-filename=a.go", "a.go"], "takes no other path"),
        (["--stdin-filename=a.go", "--fix"], "for the fixes, use --diff"),
        (["--server", "a.go"], "--server takes no other argument"),
        (["--show", "low", "--format=json"], "--show prints text"),
        (["--show", "low", "--sarif=x"], "--sarif does not go with"),
        (["--write-baseline=b.json", "--new-since=main"], "cannot take --new-since"),
        (["--sarif", "a.go"], "will not write over the Go file a.go"),
        (["--sarif", "go.mod"], "will not write over go.mod"),
        (["--write-baseline", "./..."], "./... is not a file"),
        (["--write-baseline", "."], ". is not a file"),
        (["--prune-baseline"], "no baseline is in use"),
        (["--no-baseline", "--baseline=b.json"], "--no-baseline does not go with"),
        (["--sarif", "missing/out.sarif"], "cannot write missing/out.sarif: No such file"),
        (["--show", "lwo"], "unknown callback or caller 'lwo'; did you mean"),
        (["--show", "a.go:1"], "there is no callback or caller at a.go:1"),
        (["--show", "b.go:1"], "cannot read b.go: No such file"),
    ],
)
def test_a_mistake_gets_one_line(project, arguments, cause):
    assert cause in project.write({"a.go": LOW}).refusal(*arguments)
    assert project.read("a.go") == LOW
