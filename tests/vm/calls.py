"""A use of every *LState method and Open function, in each form that has its own effect.

No effect is written down here: the VM is asked. Each use runs with a top of 3.
"""

TABLE = "L.NewTable()"
HOOK = 'L.GetGlobal("hook")'
FUNCTION = f"{HOOK}.(*lua.LFunction)"
NOTHING = "func(*lua.LState) int { return 0 }"
THREAD = "thread, _ := L.NewThread()\n"
FRAME = "frame, _ := L.GetStack(0)\n"
METAMETHODS = """object := L.NewUserData()
meta := L.NewTable()
for _, event := range []string{"__index", "__newindex", "__len", "__lt", "__concat", "__tostring"} {
meta.RawSetString(event, L.GetGlobal("hook"))
}
L.SetMetatable(object, meta)
"""

# A value that each CheckX, OptX and ToX accepts, and a default for OptX.
TYPES = {
    "Bool": ("lua.LTrue", "false"),
    "Channel": ("lua.LChannel(make(chan lua.LValue))", "nil"),
    "Function": (HOOK, "nil"),
    "Int": ("lua.LNumber(1)", "0"),
    "Int64": ("lua.LNumber(1)", "0"),
    "Number": ("lua.LNumber(1)", "0"),
    "String": ('lua.LString("text")', '""'),
    "Table": (TABLE, "nil"),
    "Thread": ("lua.NewState()", None),
    "UserData": ("L.NewUserData()", "nil"),
}


def accessors():
    """Each call that looks at argument 1, with a value that it accepts there."""
    for name, (value, default) in TYPES.items():
        yield f"L.Check{name}(1)", value
        yield f"L.To{name}(1)", value
        if default:
            yield f"L.Opt{name}(1, {default})", value
    for call in (
        "L.Get(1)",
        "L.CheckAny(1)",
        "L.CheckAny(0)",
        "L.CheckAny(lua.GlobalsIndex)",
        "L.CheckTable(lua.GlobalsIndex)",
        'L.CheckOption(1, []string{"text"})',
        "L.CheckType(1, lua.LTString)",
        "L.CheckTypes(1, lua.LTString, lua.LTNumber)",
        "L.CheckTypes(1, lua.LTString, lua.LTNil)",
    ):
        yield call, 'lua.LString("text")'
    yield "L.CheckType(1, lua.LTNil)", "lua.LNil"


def on_each_outcome(call, prepare=""):
    """A call that may fail, with only its success, and only its failure, reaching the return."""
    return [f'{prepare}if {call} {test} nil {{\npanic("other")\n}}' for test in ("!=", "==")]


def lua_calls():
    for nret, callee in (("0", "hook"), ("1", "hook"), ("3", "hook"), ("lua.MultRet", "many")):
        safe, risky = f'L.GetGlobal("{callee}")', f'L.GetGlobal("risky{callee}")'
        for nargs in (0, 2):
            arguments = "L.Push(lua.LTrue)\n" * nargs
            yield f"L.Push({safe})\n{arguments}L.Call({nargs}, {nret})"
            for handler in ("nil", FUNCTION):
                call = f"L.PCall({nargs}, {nret}, {handler})"
                yield from on_each_outcome(call, f"L.Push({risky})\n{arguments}")
        yield f"L.CallByParam(lua.P{{Fn: {safe}, NRet: {nret}}}, lua.LTrue)"
        params = f"lua.P{{Fn: {risky}, NRet: {nret}, Protect: true}}"
        yield from on_each_outcome(f"L.CallByParam({params}, lua.LTrue)")
    yield f"L.CallByParam(lua.P{{Fn: {HOOK}}})"
    yield 'L.Push(L.GetGlobal("riskyhook"))\nL.PCall(0, 2, nil)'
    yield from on_each_outcome('L.DoString(input.Source("source"))')
    yield from on_each_outcome('L.DoFile(input.Script("script"))')
    yield from on_each_outcome('L.GPCall(input.Body("body"), lua.LNil)')


def loads():
    for call in (
        'L.LoadString(input.Source("source"))',
        'L.LoadFile(input.Script("script"))',
        'L.Load(strings.NewReader(input.Source("source")), "chunk")',
    ):
        yield from on_each_outcome(f"_, err := {call}; err")
    resume = '_, err, _ := L.Resume(thread, input.Chunk("source")); err'
    yield from on_each_outcome(resume, THREAD)
    info = '_, err := L.GetInfo(input.Choose("what", "l", "?"), frame, lua.LNil); err'
    yield from on_each_outcome(info, FRAME)


MOVES = [
    "L.Push(lua.LTrue)",
    *(f"L.Insert(lua.LTrue, {index})" for index in (1, 3, 4, 6, -1)),
    *(f"L.Pop({count})" for count in (-1, 0, 1, 3)),
    *(f"L.Remove({index})" for index in (-4, -1, 0, 1, 3, 4)),
    *(f"L.SetTop({index})" for index in (-9, -4, -2, -1, 0, 2, 5)),
    *(f"L.Replace({index}, lua.LTrue)" for index in (-1, 0, 1, 9)),
    *(f"L.Get({index})" for index in (-1, 0, 9, "lua.RegistryIndex")),
    *(f"{THREAD}L.XMoveTo(thread, {count})" for count in (0, 2, 5)),
    f"{THREAD}thread.Push(lua.LTrue)\nthread.Push(lua.LNil)\nthread.XMoveTo(L, 2)",
    "L.XMoveTo(L, 2)",
    "L.Yield()",
    "L.Yield(lua.LTrue, lua.LNil)",
    'L.ForEach(input.Table("table"), func(_, _ lua.LValue) {})',
    'L.ForEach(input.Table("table"), func(key, _ lua.LValue) { L.Push(key) })',
]

RAISES = [
    'L.RaiseError("failed")',
    'L.Error(lua.LString("failed"), 1)',
    'L.ArgError(1, "unexpected")',
    "L.TypeError(1, lua.LTString)",
    "L.Panic(L)",
]

LIBRARIES = (
    "Base",
    "Channel",
    "Coroutine",
    "Debug",
    "Io",
    "Math",
    "Os",
    "Package",
    "String",
    "Table",
)

WITH_METAMETHODS = [
    'L.CallMeta(object, "__len")',
    'L.Concat(object, lua.LString("text"))',
    "L.Equal(object, object)",
    "L.LessThan(object, object)",
    "L.ObjLen(object)",
    "L.ToStringMeta(object)",
    'L.GetField(object, "key")',
    "L.GetTable(object, lua.LTrue)",
    'L.SetField(object, "key", lua.LTrue)',
    "L.SetTable(object, lua.LTrue, lua.LTrue)",
    'L.GetMetaField(object, "__len")',
    "L.GetMetatable(object)",
]

OTHERS = [
    'L.SetGlobal("name", lua.LTrue)',
    f"L.Next({TABLE}, lua.LNil)",
    f'L.FindTable({TABLE}, "a.b", 1)',
    "L.RawEqual(lua.LNil, lua.LTrue)",
    f"L.RawGet({TABLE}, lua.LTrue)",
    f"L.RawGetInt({TABLE}, 1)",
    f"L.RawSet({TABLE}, lua.LTrue, lua.LTrue)",
    f"L.RawSetInt({TABLE}, 1, lua.LTrue)",
    'L.NewTypeMetatable("kind")',
    'L.GetTypeMetatable("kind")',
    f"L.GetFEnv({HOOK})",
    f"L.SetFEnv({HOOK}, {TABLE})",
    "L.CreateTable(1, 1)",
    f"L.NewClosure({NOTHING}, lua.LTrue)",
    f"L.NewFunction({NOTHING})",
    "L.NewFunctionFromProto(&lua.FunctionProto{})",
    f'L.OpenLibs()\nL.PreloadModule("name", {NOTHING})',
    f'L.Register("name", {NOTHING})',
    'L.RegisterModule("name", nil)',
    f'L.SetFuncs({TABLE}, map[string]lua.LGFunction{{"name": {NOTHING}}}, lua.LTrue)',
    f"{FRAME}L.GetLocal(frame, 1)",
    f"{FRAME}L.SetLocal(frame, 1, lua.LTrue)",
    f"L.GetUpvalue({FUNCTION}, 1)",
    f"L.SetUpvalue({FUNCTION}, 1, lua.LTrue)",
    "L.Where(0)",
    f"{THREAD}L.Status(thread)",
    "L.SetContext(L.Context())",
    "L.RemoveContext()",
    "L.SetMx(1 << 20)",
    "L.IsClosed()",
    "_ = L.String()",
    "L.Type()",
    "L.Close()",
    "L.RemoveCallerFrame()",
]

USES = [
    *MOVES,
    *lua_calls(),
    *loads(),
    *RAISES,
    *(f"lua.Open{library}(L)" for library in LIBRARIES),
    *(f"L.Replace(1, {value})\n{call}" for call, value in accessors()),
    *(METAMETHODS + call for call in WITH_METAMETHODS),
    *OTHERS,
]
