"""What --callbacks says of a callback as Lua knows it: its name, its module and its signature."""

import pytest

from tests.command.samples import callback, go, right

FUNCTIONS = 'map[string]lua.LGFunction{"get": get}'
PRELOAD = 'func Preload(L *lua.LState) { L.PreloadModule("store", open) }\n'


def listed(project, *declarations, **more):
    keys = 'package keys\n\nconst Get = "get"\nconst Store = "st" + "ore"\n'
    project.write({"keys/keys.go": keys, "api.go": go(*declarations, **more)})
    return project.run("--callbacks", "--format=json").json["callbacks"]


@pytest.mark.parametrize(
    ("statements", "name", "module"),
    [
        ('L.Register("get", get)', "get", None),
        ("L.Register(keys.Get, get)", "get", None),
        ('fn := L.NewFunction(get); L.SetGlobal("get", fn)', "get", None),
        (f"L.RegisterModule(keys.Store, {FUNCTIONS})", "get", "store"),
        (f'L.SetGlobal("store", L.SetFuncs(L.NewTable(), {FUNCTIONS}))', "get", "store"),
        (f"L.Push(L.SetFuncs(L.NewTable(), {FUNCTIONS})); return 1", "get", "store"),
        (
            't := L.NewTable(); t.RawSetString("get", L.NewFunction(get)); L.Push(t); return 1',
            "get",
            "store",
        ),
        (
            f"inner := L.SetFuncs(L.NewTable(), {FUNCTIONS}); t := L.NewTable();"
            ' L.SetField(t, "cache", inner); L.SetGlobal("app", t)',
            "get",
            "app.cache",
        ),
        (
            'mt := L.NewTypeMetatable("row");'
            f' L.SetField(mt, "__index", L.SetFuncs(L.NewTable(), {FUNCTIONS}))',
            "get",
            "row",
        ),
        (f'm := {FUNCTIONS}; L.RegisterModule("a", m); L.RegisterModule("b", m)', "get", None),
        (
            't := L.NewTable(); L.SetGlobal("a", t); t = L.NewTable();'
            ' L.SetField(t, "get", L.NewFunction(get))',
            "get",
            None,
        ),
        ('_ = []struct{ doc, name string; f lua.LGFunction }{{"reads", "get", get}}', "get", None),
        ("L.CallByParam(lua.P{Fn: L.NewFunction(get)})", None, None),
        ('// L.Register("get", get)', None, None),
    ],
)
def test_the_name_and_the_module_are_followed(project, statements, name, module):
    opener = callback("open", statements, "return 0")
    first = listed(project, right("get"), opener, PRELOAD, imports=["example.com/app/keys"])[0]
    assert (first["lua_name"], first["module"]) == (name, module)


FAIL = 'L.Push(lua.LNil); L.Push(lua.LString("no")); return 2'
TEXT = 'L.Push(lua.LString("yes")); return 1'


@pytest.mark.parametrize(
    ("statements", "signature"),
    [
        ("return 0", "()"),
        (
            f'if L.CheckString(1) == "" {{ {FAIL} }}; L.OptInt(2, 0); {TEXT}',
            "(string, number?) -> string | nil, string",
        ),
        (
            f"if L.CheckBool(1) {{ {FAIL} }}; L.CheckTable(2); return 0",
            "(boolean, table) -> () | nil, string",
        ),
        ("L.CheckTable(2); L.Push(L.GetGlobal(`x`)); return 1", "(any, table) -> any"),
        (
            f"if L.GetTop() == 1 {{ L.CheckString(1); return 0 }}; {TEXT}",
            "(string?) -> string | ()",
        ),
        (
            "if L.CheckBool(1) { L.Push(L.NewTable()) } else { L.Push(lua.LNil) }; return 1",
            "(boolean) -> table | nil",
        ),
        (
            "n := L.CheckInt(1); for i := 0; i < n; i++ { L.Push(lua.LTrue) }; return n",
            "(number) -> ...",
        ),
        ("for i := 1; i <= L.GetTop(); i++ { L.CheckString(i) }; return 0", "(...)"),
        ("checkKey(L); return 0", "(string)"),
    ],
)
def test_the_signature_is_as_lua_would_write_it(project, statements, signature):
    opener = f'func Open(L *lua.LState) {{ L.RegisterModule("store", {FUNCTIONS}) }}\n'
    helper = "func checkKey(L *lua.LState) string { return L.CheckString(1) }\n"
    [only] = listed(project, callback("get", statements), opener, helper)
    assert only["signature"] == f"store.get{signature}"


def test_a_callback_without_a_name_has_a_signature(project):
    assert listed(project, right())[0]["signature"] == "function() -> boolean"


def test_a_damaged_registration_leaves_the_callback_listed(project):
    broken = 'func Open(L *lua.LState) { L.Register("get", get, x.(, ) +) }\n'
    assert [each["name"] for each in listed(project, right("get"), broken)] == ["get"]
