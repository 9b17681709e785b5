"""Which files get findings."""

import pytest

from tests.command.project import Project
from tests.command.samples import GENERATED, HIGH, LOW, NO_LUA, callback, go

PASSED_OVER = [
    "vendor/x/a.go",
    "sub/vendor/a.go",
    "testdata/a.go",
    "_old/a.go",
    ".cache/a.go",
    "_a.go",
]
HELPER = go(
    "func Pair(L *lua.LState) {\n\tL.Push(lua.LNil)\n\tL.Push(lua.LNil)\n}\n", package="util"
)


def user_of(import_path):
    return go(callback("pair", "util.Pair(L)", "return 1"), imports=[import_path])


def test_folders_are_walked_as_go_does(project):
    project.write(dict.fromkeys([*PASSED_OVER, "a.go", "sub/deep/a_test.go", "a.go.orig"], LOW))
    assert project.faulty_files() == ["a.go", "sub/deep/a_test.go"]


@pytest.mark.parametrize("paths", ["sub", "sub/", "./sub/...", "sub sub/a.go ./sub/../sub"])
def test_ways_to_name_a_folder(project, paths):
    project.write({"a.go": LOW, "sub/a.go": LOW, "sub/deep/a.go": LOW})
    assert project.faulty_files(*paths.split()) == ["sub/a.go", "sub/deep/a.go"]


def test_files_that_git_ignores_are_passed_over_unless_tracked(project):
    project.write({"tracked.go": LOW}).commit()
    project.write({".gitignore": "build/\ntracked.go\nlocal.go\n"})
    project.write({"build/a.go": LOW, "sub/local.go": LOW, "untracked.go": HIGH})
    assert project.faulty_files() == ["tracked.go", "untracked.go"]
    assert project.faulty_files(cwd="sub") == []


def test_naming_overrides_the_walk(project):
    files = {"testdata/a.go": LOW, "build/a.go": LOW, "tool/a.go": "//go:build ignore\n\n" + LOW}
    project.write(files | {".gitignore": "build/\n"})
    assert project.faulty_files() == []
    assert project.faulty_files(*files) == sorted(files)
    assert project.faulty_files("testdata") == ["testdata/a.go"]


@pytest.mark.parametrize("flags", [[], ["--hook"]])
def test_vendored_and_generated_files_get_no_findings_even_by_name(project, flags):
    files = {"vendor/x/a.go": LOW, "gen.go": GENERATED + LOW, "quote.go": HIGH + GENERATED}
    assert project.write(files).faulty_files(*flags, *files) == ["quote.go"]


def test_the_hook_passes_over_what_a_walk_does(project):
    project.write(dict.fromkeys([*PASSED_OVER, "a.go"], LOW))
    assert project.faulty_files("--hook", "a.go", *PASSED_OVER) == ["a.go"]


def test_a_repository_below_a_folder_named_vendor_is_checked(tmp_path, environment):
    project = Project(tmp_path / "vendor", environment).write({"app/go.mod": "module app\n"})
    assert project.write({"app/a.go": LOW}).faulty_files(cwd="app") == ["a.go"]


def test_a_generated_helper_still_counts(project):
    project.write({"util/gen.go": GENERATED + HELPER, "a.go": user_of("example.com/app/util")})
    assert project.found("a.go") == ["a.go:7 return-too-low"]


@pytest.mark.parametrize(
    "layout",
    [
        {"app/go.mod": "module app\n\nreplace example.org/lib => ../shared\n"},
        {"app/go.mod": 'module app\nreplace (\nexample.org/lib v1.0.0 => "../shared" //x\n)\n'},
        {"app/go.mod": "\ufeffmodule app\r\nreplace example.org/lib => ..\\shared\r\n"},
        {"app/go.mod": "module app\n", "go.work": "go 1.23\n\nuse (\n\t./app\n\t./shared\n)\n"},
    ],
)
def test_helpers_are_found_in_nested_modules(project, layout):
    project.write({"shared/go.mod": "module example.org/lib\n", "shared/util/util.go": HELPER})
    project.write(layout | {"app/a.go": user_of("example.org/lib/util")})
    assert project.found(cwd="app") == ["app/a.go:7 return-too-low"]


def test_helpers_are_found_without_go_mod(folder):
    folder.write({"util/util.go": HELPER, "a.go": user_of("github.com/someone/app/util")})
    assert folder.found("a.go") == ["a.go:7 return-too-low"]


def test_a_folder_is_not_taken_for_another_modules_package(project):
    project.write({"util/util.go": HELPER, "a.go": user_of("example.org/other/util")})
    assert project.found() == []


@pytest.mark.parametrize(
    "source",
    [
        "package app\n\nfunc (c *Context) pair() int { c.nothing(); c.nothing(); return 1 }\n",
        "package app\n\nfunc (c *Context) pair() (n int) {\n\tc.nothing()\n\treturn 2\n}\n",
    ],
)
def test_a_file_that_never_names_the_state_is_checked(project, source):
    holder = go(
        "type Context struct{ L *lua.LState }\n",
        "func (c *Context) nothing() { c.L.Push(lua.LNil) }\n",
        callback("entry", "c := &Context{L: L}", "return c.pair()"),
    )
    project.write({"holder.go": holder, "pair.go": source})
    assert len(project.found()) == 1


def test_a_file_that_cannot_touch_lua_is_not_parsed(project):
    sql = "package app\n\nfunc code(e Error) int { heap.Push(h, e); return len(e.SQLState) }\n"
    project.write({"a.go": NO_LUA, "sql.go": sql, "lua/a.go": LOW}).commit()
    heavy = ["tree_sitter", "sarif_om", "argparse", "json", "subprocess", "pushcheck.check"]
    prelude = f"import sys; sys.modules.update(dict.fromkeys({heavy}))"
    assert project.run("--hook", "a.go", "sql.go", prelude=prelude).status == 0
    assert "tree_sitter" in project.run("lua/a.go", prelude=prelude.replace("pushcheck.", "")).err


def test_several_repositories_in_one_run(folder):
    for name in ("one", "two"):
        folder.write({f"{name}/a.go": LOW, f"{name}/b.go": HIGH, f"{name}/.gitignore": "b.go"})
        folder.git("init", name)
    assert folder.faulty_files("one", "two") == folder.faulty_files() == ["one/a.go", "two/a.go"]
