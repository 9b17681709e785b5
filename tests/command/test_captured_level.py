"""captured-state is a note only where no coroutine can be in play."""

import pytest

from tests.command.samples import go

CAPTURES = """func Open(L *lua.LState) {
	L.Register("yes", func(*lua.LState) int { L.Push(lua.LTrue); return 1 })
}
"""
MAIN = "func main() { Open(lua.NewState()) }\n"


def program(*declarations):
    return {"api.go": go(CAPTURES, package="main"), "main.go": go(*declarations, package="main")}


def user_of(folder, package):
    code = "func Start() { api.Open(lua.NewState()) }\n"
    return {
        f"{folder}/api.go": go(CAPTURES, package="api"),
        "start.go": go(code, package=package, imports=[f"example.com/app/{folder}"]),
    }


def script_in_go(script):
    return program(MAIN, f"const script = {script}\n")


NOTES = {
    "a program": program(MAIN),
    "a plain script": program(MAIN) | {"data/init.lua": "print(yes())"},
    "comments in Lua": program(MAIN) | {"a.lua": "-- coroutine.wrap\n--[=[\ncoroutine.wrap ]=]"},
    "comments in Go": program(MAIN, '// L.NewThread() "coroutine.wrap(f)"\n'),
    "another NewThread": program(MAIN, "func NewThread() {}\nfunc f() { NewThread() }\n"),
    "an ignored script": program(MAIN) | {".gitignore": "out\n", "out/a.lua": "coroutine.wrap(f)"},
    "an internal package of a program": user_of("internal/api", "main"),
}
WARNINGS = {
    "a plugin": program("func main() {}\n", "// lua.NewState()\n"),
    "a thread": program(MAIN, "func f(L *lua.LState) { L.NewThread() }\n"),
    "a script": program(MAIN) | {"data/init.lua": "print('--') coroutine.wrap(yes)()"},
    "a raw string": script_in_go("`coroutine.wrap(yes)()`"),
    "a string with escapes": script_in_go(r'"-- start\ncoroutine.wrap(yes)()"'),
    "a package that others can import": user_of("api", "main"),
    "an internal package of a library": user_of("internal/api", "app"),
}


@pytest.mark.parametrize("case", NOTES)
def test_it_is_a_note_that_says_why(project, case):
    [finding] = project.write(NOTES[case]).findings()
    assert (finding["rule"], finding["level"]) == ("captured-state", "note")
    assert "no coroutine in sight" in finding["message"]


@pytest.mark.parametrize("case", WARNINGS)
def test_it_stays_a_warning(project, case):
    [finding] = project.write(WARNINGS[case]).findings()
    assert (finding["rule"], finding["level"]) == ("captured-state", "warning")


@pytest.mark.parametrize(("script", "level"), [("yes()", "note"), ("coroutine.wrap(f)", "warning")])
@pytest.mark.parametrize("flags", [("--hook", "api.go"), ("--new-since=HEAD",)])
def test_a_run_on_a_change_sees_the_whole_program(project, flags, script, level):
    files = program(MAIN) | {"data/init.lua": script}
    project.write(files | {"api.go": "package main\n"}).commit()
    assert [each["level"] for each in project.write(files).findings(*flags)] == [level]


def test_a_new_coroutine_does_not_make_the_finding_new(project):
    project.write(program(MAIN)).commit()
    assert project.write({"a.lua": "coroutine.wrap(f)"}).findings("--new-since=HEAD") == []
