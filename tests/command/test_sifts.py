"""The sifts of `files` leave out only what cannot matter, and do leave that out."""

import pytest

from pushcheck.files import declarations
from pushcheck.files.edits import changes
from pushcheck.files.workspace import Workspace
from tests.command import edits
from tests.command.samples import NO_LUA, go

VM = go(
    "type Engine struct{ L *lua.LState }\n",
    "type Row struct{ Cells *lua.LTable }\n",
    "type Factory struct{}\n",
    "var shared = lua.NewState()\n",
    "func New() *Engine { return &Engine{lua.NewState()} }\n",
    "func (e *Engine) Ask() { e.L.Call(0, 1) }\n",
    "func (Factory) Make() (made *Engine, err error) { return New(), nil }\n",
    "func Run() { call() }\n",
    "func call() { shared.Call(0, 1) }\n",
    "func Eval(code string) bool { L := lua.NewState(); return L.DoString(code) == nil }\n",
    "type Box struct{ x any }\n",
    "func (b Box) ask() { b.x.(*lua.LState).Call(0, 1) }\n",
    "func (b Box) Query() { b.ask() }\n",
    "func Drop(x any) { x.(*lua.LState).Pop(1) }\n",
    "func Preload(L *lua.LState) {}\n",
    package="vm",
)


def user(code, package="app", imports="vm"):
    paths = "".join(f'import "example.com/app/{path}"\n' for path in imports.split())
    return f"package {package}\n\n{paths}\n{code}\n"


def may_touch_lua(project, files):
    project.write({"vm/vm.go": VM} | files)
    return Workspace.on_disk(project.root).may_touch_lua(str(project.root / [*files][-1]))


@pytest.mark.parametrize(
    "files",
    [
        {"vm/a.go": "package vm\nfunc (e *Engine) again() { e.Ask() }"},
        {"vm/a.go": "package vm\nfunc twice() { call(); call() }"},
        {"vm/a_test.go": "package vm\nvar e = New()", "vm/b_test.go": "package vm\nvar _ = e.L"},
        {"a.go": user("func f() { vm.New().Ask() }")},
        {"a.go": user("func f() { vm.Run() }")},
        {"a.go": user("func f(b vm.Box) { b.Query() }")},
        {"a.go": user("func f(x any) { vm.Drop(x) }")},
        {"a.go": user("func f(r vm.Row, i int) { r.Cells.RawSetInt(i, nil) }")},
        {"a.go": user("func f(x vm.Factory) { e, _ := x.Make(); e.Ask() }")},
        {"a.go": user("type (\n\tn int\n\thost struct{ *vm.Engine }\n)"), "b.go": "var h host"},
        {"a.go": user("var n = 1; var e = vm.New()"), "b.go": "func f() { e.Ask() }"},
        {"a.go": user('const s = "x"\n  func g() { vm.Run() }'), "b.go": "func f() { g() }"},
        {"a.go": user("func g() {\n_ = `\ntype t`\nvar n int\nvm.Run()\n}"), "b.go": "var _ = g"},
        {"a.go": user("type asker interface{ Ask() }"), "b.go": "func f(a asker) { a.Ask() }"},
        {
            "one/a.go": user("func A() { vm.Run() }", "one"),
            "two/a.go": user("func B() { one.A() }", "two", "one"),
            "three/a.go": user("func C() { two.B() }", "three", "two"),
            "a.go": user("func f() { three.C() }", imports="three"),
        },
        {
            "a.go": 'package app\nimport . "example.org/glua"\nvar L = NewState()',
            "b.go": "L.Pop(1)",
        },
        {"a.go": "package app\n\n//pushcheck:ignore undecided\nfunc f() {}"},
    ],
    ids=lambda files: [*files.values()][-1].strip().rpartition("\n")[2],
)
def test_a_file_that_lua_can_reach_is_checked(project, files):
    assert may_touch_lua(project, files)


@pytest.mark.parametrize(
    "files",
    [
        {"vm/a.go": NO_LUA},
        {"a.go": user('func f() bool { return vm.Eval("") }')},
        {"a.go": user("func g() { vm.New().Ask() }"), "b.go": "func f() { g() }"},
        {"a.go": user("// vm.Run()\nfunc g() {}"), "b.go": "func f() { g() }"},
        {"a.go": user('// As vm.Run does.\nfunc f() { vm.Eval("New") }')},
        {"a.go": user("func f(e Error) { heap.Push(h, e.SQLState) }", imports="")},
    ],
)
def test_any_other_is_not(project, files, monkeypatch):
    monkeypatch.delenv("PUSHCHECK_NO_SIFTS", raising=False)
    assert not may_touch_lua(project, files)
    monkeypatch.setenv("PUSHCHECK_NO_SIFTS", "1")
    assert may_touch_lua(project, files)


@pytest.mark.parametrize("task", ["--select=all", "--callbacks", "--callers"])
def test_the_sifts_change_no_result(project, task):
    project.write(edits.version(edits.NAMES))
    sifted = project.run(task, env={"PUSHCHECK_NO_SIFTS": "0"})
    assert sifted == project.run(task, env={"PUSHCHECK_NO_SIFTS": "1"})
    assert "miscounted" in sifted.err


def test_declarations_are_found_in_any_layout():
    source = b"""package p; import "func"; const a = "}"
      func b[T interface{ m() }](x struct{}) (y struct{ z int }) { _ = '{'
var inner int /*
type no */ }; var c, d =
func() {}, `
func no()`
func (r *R[T]) e() {}
"""
    found = declarations.split(source)
    assert [sorted(each.names) for each in found] == [[b"a"], [b"b"], [b"c", b"d"], [b"e"]]
    assert (found[1].results.strip(), found[3].receiver) == (b"(y struct{ z int })", b"R")


BEFORE = 'package p\n\nimport "os"\n\nfunc a() { x := 1 - -2 }\n\nfunc b() { f("a b") }\n'


@pytest.mark.parametrize(
    ("old", "new", "names"),
    [
        ("func a() { x :=", "// Hello.\n\nfunc a( ) {  x/* c */:=", ""),
        ("- -2", "--2", "a"),
        ('"a b"', '"a  b"', "b"),
        ("x := 1", "x := 1\n", "a"),
        ("func b", "//pushcheck:returns 1\nfunc b", "b"),
        ('"os"', 'os "other"', "a b"),
        ('import "os"', 'import "io"\nimport "os"', ""),
        ("package", "//go:build ignore\n\npackage", "a b"),
    ],
)
def test_what_counts_as_an_edit(old, new, names):
    after = BEFORE.replace(old, new).encode()
    found = changes(BEFORE.encode(), declarations.split(after), after, "a.go")
    assert {name for each in found for name in each.versions[0].names} == set(
        names.encode().split()
    )


def test_declarations_in_an_odd_layout_are_found_from_another_file(project):
    method = "func ( // see Pop(1)\n\ts session) push() {\n\ts.vm.Push(lua.LTrue)\n}\n"
    user = "func get(L *lua.LState) int {\n\tsession{L}.push()\n\treturn one\n}\n"
    others = "type session struct{ vm *lua.LState }\n", "const zero , one = 0, 0\n"
    project.write({"a.go": go(user), "b.go": go(*others, method)})
    assert project.found("a.go") == ["a.go:7 return-too-low"]
