"""Which files get findings."""

import pytest

from tests.command.project import Project
from tests.command.samples import GENERATED, HIGH, LOW, NO_LUA, callback, go, too_high

PASSED_OVER = [
    "vendor/x/a.go",
    "sub/vendor/x/a.go",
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


def test_a_package_may_be_named_vendor(project):
    project.write({"shop/vendor/util.go": HELPER + too_high(), "shop/vendor/x/a.go": LOW})
    project.write(
        {"a.go": user_of("example.com/app/shop/vendor").replace('"example', 'util "example')}
    )
    assert project.faulty_files() == ["a.go", "shop/vendor/util.go"]


def test_a_walk_stays_in_its_own_repository(project):
    project.write({"a.go": user_of("example.com/app/lib/util")}).commit()
    project.git("worktree", "add", "topic")
    library = Project(project.root.parent / "library", project.environment)
    library.git("init")
    library.write({"util/util.go": HELPER, "low.go": LOW}).commit()
    project.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.root), "lib")
    assert project.faulty_files() == ["a.go"]  # its helpers count all the same
    assert "3 in a submodule or nested repository" in project.run().err
    assert project.faulty_files("lib") == ["low.go"]


def test_folders_that_go_mod_ignores_are_passed_over(project):
    ignored = ["gen/a.go", "gen/deep/a.go", "web/static/a.go", "x/web/static/a.go"]
    kept = ["generic/a.go", "static/a.go", "tool/web/static/a.go", "x/gen/a.go"]
    project.write(dict.fromkeys(ignored + kept, LOW) | {"tool/go.mod": "module tool\n"})
    project.write({"go.mod": "module example.com/app\n\nignore (\n\t./gen\n\tweb/static\n)\n"})
    assert project.faulty_files() == project.faulty_files("--hook", *ignored, *kept) == kept
    assert project.faulty_files(cwd="x") == ["x/gen/a.go"]
    assert project.faulty_files("gen") == ignored[:2]


@pytest.mark.parametrize(
    ("patterns", "faulty"),
    [
        ("example.com/app", "a.go"),
        ("example.com/app example.com/app/sub/deep", "a.go sub/deep/a.go"),
        ("example.com/app/sub/...", "sub/a.go sub/deep/a.go"),
        ("example.com/app/...", "a.go sub/a.go sub/deep/a.go"),
    ],
)
@pytest.mark.parametrize("cwd", [".", "sub"])
def test_import_paths_name_packages(project, patterns, faulty, cwd):
    project.write(dict.fromkeys(["a.go", "sub/a.go", "sub/deep/a.go"], LOW))
    assert project.faulty_files(*patterns.split(), cwd=cwd) == faulty.split()


def test_an_import_path_from_elsewhere_is_refused(project):
    project.write({"sub/a.go": LOW})
    for path in ("example.com/app/gone", "example.org/other/sub"):
        assert f"cannot read {path}" in project.refusal(path)


def test_the_closing_line_counts_the_lua_code_that_was_passed_over(project):
    never = "//go:build ignore\n\n"
    project.write({"a.go": never + LOW, "b.go": never + HIGH, "c.go": never + NO_LUA})
    assert project.run().err == (
        "No findings; no callbacks; 2 files with Lua code passed over: 2 marked //go:build ignore\n"
    )
    project.write(
        {"gen.go": GENERATED + LOW, "old/a.go": LOW, "testdata/a.go": LOW, "_x/a.go": LOW}
    )
    closing = project.write({".pushcheck.toml": 'exclude = ["old"]'}).run(".", "a.go").err
    reasons = "marked //go:build ignore", "generated", "excluded", "in testdata", "named with a"
    assert "5 files with Lua code passed over" in closing
    assert all(f"1 {reason}" in closing for reason in reasons)


VM = {
    "value.go": "package lua\n\ntype LState struct{}\n\ntype LValue interface{}\n",
    "vm.go": "package lua\n",
    "state.go": "package lua\n\nfunc (L *LState) GetTop() int\nfunc (L *LState) Push(v LValue)\n",
    "baselib.go": "package lua\n\nfunc base(L *LState) int {\n\tL.Push(1)\n\treturn 2\n}\n",
    "added.go": "package lua\n\nfunc added(L *LState) int {\n\tL.Push(1)\n\treturn 2\n}\n",
}


def test_a_copy_of_the_vm_is_vendored_unless_it_is_named(project):
    project.write({f"lua/{name}": source for name, source in VM.items()} | {"x/baselib.go": LOW})
    assert project.faulty_files() == ["lua/added.go", "x/baselib.go"]
    assert "3 copied from GopherLua" in project.run().err
    assert project.faulty_files("--hook", "lua/baselib.go") == []
    assert project.faulty_files("lua/baselib.go") == ["lua/baselib.go"]
    assert project.faulty_files("lua") == ["lua/added.go", "lua/baselib.go"]


def test_the_vm_itself_is_checked(project):
    project.write(VM)
    assert (
        project.faulty_files() == project.faulty_files("--hook", *VM) == ["added.go", "baselib.go"]
    )


def test_a_generated_helper_still_counts(project):
    project.write({"util/gen.go": GENERATED + HELPER, "a.go": user_of("example.com/app/util")})
    assert project.found("a.go") == ["a.go:7 return-too-low"]


@pytest.mark.parametrize(
    "layout",
    [
        {"app/go.mod": "module app\n\nreplace example.org/lib => ../shared\n"},
        {"app/go.mod": 'module app\nreplace (\nexample.org/lib v1.0.0 => "../shared" //x\n)\n'},
        {"app/go.mod": "\ufeffmodule app\r\nreplace example.org/lib => ..\\shared\r\n"},
        {"app/go.mod": "module app\n", "go.work": "go 1.27\n\nuse (\n\t./app\n\t./shared\n)\n"},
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
    heavy = ["tree_sitter", "sarif_om", "argparse", "json", "pushcheck.check"]
    prelude = f"import sys; sys.modules.update(dict.fromkeys({heavy}))"
    assert project.run("--hook", "a.go", "sql.go", prelude=prelude).status == 0
    assert "tree_sitter" in project.run("lua/a.go", prelude=prelude.replace("pushcheck.", "")).err


def test_several_repositories_in_one_run(folder):
    for name in ("one", "two"):
        folder.write({f"{name}/a.go": LOW, f"{name}/b.go": HIGH, f"{name}/.gitignore": "b.go"})
        folder.git("init", name)
    assert folder.faulty_files("one", "two") == folder.faulty_files() == ["one/a.go", "two/a.go"]
