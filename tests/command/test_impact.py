"""The hook leaves out the code that a change cannot reach."""

import pytest

from pushcheck.files import impact
from pushcheck.files.users import MOST_USERS
from pushcheck.files.workspace import Workspace
from pushcheck.session.insight import Insight
from tests.command import edits
from tests.command.samples import callback, go


def affected(project, path, old, new, files=None):
    """The names of the declarations to check after an edit."""
    files = files or edits.start()
    project.write(files).edit(path, old, new)
    workspace = Workspace.on_disk(project.root)
    earlier = {str(project.root / path): files[path].encode()}
    spans = impact.of_change(workspace, earlier, lambda: Insight(workspace))
    return {
        name.decode()
        for span in spans
        for each in workspace.relevance.declarations(span.path)
        if each.start == span.start
        for name in each.names
    }


@pytest.mark.parametrize(
    ("path", "old", "new", "names"),
    [
        ("store/store.go", "func first", "// A comment.\nfunc first", ""),
        ("clock/tick.go", "24", "12", ""),
        ("store/store.go", "return 2", "return 3", "axes"),
        ("store/store.go", "util.One(L)", "util.One((L))", "second One one"),
        ("util/one.go", "L.Push(lua.LTrue)", "_ = L", "one One second"),
        ("text/text.go", "LTrue", "LFalse", "Encode encode current"),
        ("plain/plain.go", '"long"', '"longer"', "Describe"),
        ("plain/plain.go", "Name string", "Name string\n\tWide bool", "Size"),
        ("module/use.go", "return 1", "return 2", "encoded"),
    ],
)
def test_only_what_can_run_the_change_or_is_run_by_it(project, path, old, new, names):
    assert affected(project, path, old, new) == set(names.split())


def test_a_callback_reaches_only_the_go_code_that_looks_it_up(project):
    old = "func (m *Module) size(L *lua.LState) int {\n"
    found = affected(project, "module/module.go", old, old + "\tL.Push(lua.LNil)\n")
    assert "Size" in found
    assert found.isdisjoint({"encoded", "Step", "main"})


HOST = """
type Host struct {
	L    *lua.LState
	fail func(*lua.LState)
}

func work() { println(1) }

func (h *Host) elsewhere() { h.fail(h.L); h.L.Push(lua.LNil) }
"""


@pytest.mark.parametrize(
    "user",
    [
        "func user(h *Host) { work(); h.fail = nil }",
        "func user(h *Host) { work(); println(h.L) }",
        "func user() { work(); _ = maker() }",
        "func user() { work(); _ = Options{elsewhere: 1} }",
    ],
)
def test_a_caller_of_the_change_leaves_out_what_else_it_names(project, user):
    maker = "func maker() lua.LGFunction { return func(L *lua.LState) int { return 0 } }\n"
    files = {"a.go": go(HOST, maker, user + "\n")}
    assert affected(project, "a.go", "println(1)", "println(2)", files) == {"work", "user"}


def test_a_global_of_another_package_is_another(project):
    user = 'func user(L *lua.LState) { _ = errors.New(""); _ = util.Size }\n'
    files = {
        "util/a.go": "package util\n\nconst Size = 1\n\nfunc New() int { return 2 }\n",
        "a.go": go(user, imports=["errors", "example.com/app/util"]),
    }
    assert affected(project, "util/a.go", "2", "3", files) == {"New"}


def test_a_callback_that_pops_its_own_results_leaves_out_the_other_users_of_a_state(project):
    run = callback("run", "println(L, 2)", "host.L.Call(0, 1)", "host.L.Pop(1)", "return 0")
    files = {"a.go": go(HOST, "var host Host\n", run)}
    assert affected(project, "a.go", "L, 2", "L, 3", files) == {"run", "host"}


def test_a_callback_that_a_loop_registers_reaches_only_its_look_ups(project):
    others = """
func open(L *lua.LState) {
	for name, each := range map[string]lua.LGFunction{"get": get} {
		L.SetGlobal(name, L.NewFunction(each))
	}
}

func ask(L *lua.LState) { L.Push(L.GetGlobal("get")) }

func has(text string) bool { return strings.Contains(text, "get") }
"""
    files = {"a.go": go(callback("get", "return 0"), others, imports=["strings"])}
    assert affected(project, "a.go", "return 0", "return 1", files) == {"get", "ask"}


def test_a_change_with_very_many_users_stands_for_everything(project):
    users = (f"func use{n}(L *lua.LState) {{ push(L) }}\n" for n in range(MOST_USERS + 1))
    earlier = go("func push(L *lua.LState) {}\n")
    project.write({"a.go": earlier.replace("{}", "{ L.Push(lua.LNil) }"), "b.go": go(*users)})
    workspace = Workspace.on_disk(project.root)
    changed = {str(project.root / "a.go"): earlier.encode()}
    assert impact.of_change(workspace, changed, lambda: Insight(workspace)) is None


@pytest.mark.parametrize(
    ("declaration", "is_reached"), [('names = []string{"get"}', False), ('names = "get"', True)]
)
def test_a_name_in_a_list_of_the_package_is_no_look_up(project, declaration, is_reached):
    earlier = go(callback("get", "return 0"))
    others = go(
        f"var {declaration}\n",
        'func open(L *lua.LState) { L.Register("get", get) }\n',
        "func guard(L *lua.LState) { use(L, names) }\n",
    )
    project.write({"a.go": earlier.replace("return 0", "return 1"), "b.go": others})
    workspace = Workspace.on_disk(project.root)
    changed = {str(project.root / "a.go"): earlier.encode()}
    spans = impact.of_change(workspace, changed, lambda: Insight(workspace))
    reached = [workspace.read(path)[start:end] for path, start, end in spans]
    assert any(code.startswith(b"func guard") for code in reached) == is_reached
