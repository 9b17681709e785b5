"""What findings say: each message, label and help is true of the code that it is about."""

import json
import sys

import pytest

from tests.output.validators import tool

HEADER = 'package p\n\nimport lua "github.com/yuin/gopher-lua"\n\n'
HOST = "type H struct {\nL *lua.LState\nfn lua.LValue\n}\n"
STRAY = "^ Lua gets a stray value: an argument, the function itself or a caller's local"
STALE = "^ this reads nil, or a value from before the call"
UNDERFLOW = '^ this panics with "register underflow", or removes a value from before the call'
GROWS = 'so the stack grows until "registry overflow"'
BELOW = "^ the VM takes whatever lies below these pushes for the function"
ARITY = "= push the function and then each argument; the count is of the arguments alone"
ONE = "func one(L *lua.LState) int {\nL.Push(lua.LTrue)\nreturn 1\n}\n"


def callback(*lines):
    return "\n".join(["func f(L *lua.LState) int {", *lines, "}\n"])


def caller(*lines):
    return "\n".join([f"{HOST}func (h *H) F(args []lua.LValue, n int) {{", *lines, "}\n"])


def call(results, protect=False):
    return f"h.L.CallByParam(lua.P{{Fn: h.fn, NRet: {results}{', Protect: true' * protect}}})"


# Go with one finding; then its message, its steps, its label after `^`, and its help after `=`.
CASES = {
    "error message first": (
        callback("L.Push(lua.LNil)", 'L.Push(lua.LString("no"))', "return 1"),
        "'f' pushes 2 values but returns 1",
        "push 1: dropped",
        "push 2",
        '^ Lua\'s first result is lua.LString("no"), not lua.LNil',
        "= return 2",
    ),
    "forgotten return": (
        callback("if L.ToBool(1) {", "L.Push(lua.LTrue)", "}", "L.Push(lua.LTrue)", "return 1"),
        "'f' pushes 2 values but returns 1",
        "on this branch",
        "push 1: dropped",
        "push 2",
        "^ Lua gets only the last value",
        "= if a return is missing after a dropped push, add it; otherwise count every push",
    ),
    "loop of known length": (
        callback("for i := 0; i < 4; i++ {", "L.Push(lua.LTrue)", "}", "return 3"),
        "'f' pushes 4 values but returns 3",
        "pushes 4 values: the first is dropped",
        "^ Lua gets only the last 3 values",
        "= return 4, or do not push what is dropped",
    ),
    "loop of unknown length": (
        callback(
            "L.CheckTable(1).ForEach(func(_, v lua.LValue) { L.Push(v) })",
            "L.Push(lua.LTrue)",
            "return 1",
        ),
        "'f' returns 1 but can push more values than that",
        "pushes in a loop: dropped",
        "another push",
        "^ Lua gets only the last value",
        "= if a return is missing after a dropped push, add it; otherwise count every push",
    ),
    "counter named like a count of turns": (
        callback(
            "n := 1",
            "for {",
            "L.Push(lua.LTrue)",
            "n++",
            "if done() { return n }",
            "}",
        ),
        "'f' pushes 1 value fewer than it returns",
        "pushes in a loop",
        "on this branch",
        "^ Lua gets a stray value before what was pushed",
        "= make the count include only what is pushed",
    ),
    "formula in the code's own names": (
        "func f(L *lua.LState) int {\nwords := list()\nfor range words {\n"
        "L.Push(lua.LTrue)\nL.Push(lua.LTrue)\n}\nreturn len(words)\n}\n",
        "'f' pushes 2*len(words) values but returns len(words)",
        "pushes in a loop: the first ones are dropped",
        "another push",
        "^ Lua gets only the last values that were pushed",
        "= make the count include every push",
    ),
    "recovered panic": (
        callback(
            "defer func() {",
            "if recover() != nil { L.Push(lua.LNil) }",
            "}()",
            'if L.ToBool(1) { panic("no") }',
            "return 0",
        ),
        "'f' pushes 1 value but returns 0",
        "on this branch",
        "push 1: dropped",
        "^ Lua gets nothing, which reads as nil",
        "= after a recovered panic, the count is the named result or else 0: set it there",
    ),
    "popped push": (
        callback("L.Push(lua.LTrue)", "L.Pop(1)", "return 1"),
        "'f' returns 1 with no pushed value on the stack",
        "takes values off the stack",
        STRAY,
        "= push the missing value and leave it on the stack, or return 0",
    ),
    "deferred SetTop": (
        callback("top := L.GetTop()", "defer L.SetTop(top)", "L.Push(lua.LTrue)", "return 1"),
        "'f' returns 1 with no pushed value on the stack",
        "takes values off the stack",
        STRAY,
        "= push the missing value and leave it on the stack, or return 0",
    ),
    "only the Pop on the path": (
        callback(
            "L.CheckAny(1)",
            "L.Push(lua.LTrue)",
            "if L.ToBool(1) {",
            "L.Push(lua.LTrue)",
            "L.Remove(-1)",
            "} else {",
            "L.Pop(1)",
            "}",
            "return 1",
        ),
        "'f' returns 1 with no pushed value on the stack",
        "when this is false",
        "takes values off the stack",
        "^ Lua gets back the last argument that it passed",
        "= on this path, push a result and leave it on the stack, or return 0;"
        " to return an argument on purpose, push it",
    ),
    "Pop in a helper": (
        "func drop(L *lua.LState) { L.Pop(1) }\n"
        + callback("L.Push(lua.LTrue)", "drop(L)", "return 1"),
        "'f' returns 1 with no pushed value on the stack",
        "takes values off the stack",
        STRAY,
        "= push the missing value and leave it on the stack, or return 0",
    ),
    "Pop with no call": (
        caller("if n > 0 {", call(1), "}", "h.L.Pop(1)"),
        "'H.F' pops 1 value even when it does not call CallByParam",
        "when this is false",
        UNDERFLOW,
        "= pop only on the path that makes the call, or restore the top with SetTop",
    ),
    "Pop of something else": (
        callback("queue.Pop(1)", "return 2"),
        "'f' pushes no value but returns 2",
        "^ Lua gets stray values: arguments, the function itself or a caller's locals",
        "= push the missing values, or return 0",
    ),
    "callback literal": (
        "func Make() lua.LGFunction {\nreturn func(L *lua.LState) int { return 1 }\n}\n",
        "a callback in 'Make' pushes no value but returns 1",
        STRAY,
        "= push the missing value, or return 0",
    ),
    "read past the results": (
        caller(call(1), "h.fn = h.L.Get(-2)", "h.L.Pop(1)"),
        "'H.F' reads index -2, but CallByParam leaves 1 result",
        "leaves 1 result",
        STALE,
        "= ask for 2 results",
    ),
    "read after a Pop": (
        caller(call(2), "h.L.Pop(1)", "h.fn = h.L.Get(-2)", "h.L.Pop(1)"),
        "'H.F' reads index -2, but 1 of the 2 results of CallByParam is already removed",
        "leaves 2 results",
        "takes values off the stack",
        STALE,
        "= read every result before removing any",
    ),
    "read above the top": (
        "func F(fn lua.LValue) lua.LValue {\nL := lua.NewState()\n"
        "L.CallByParam(lua.P{Fn: fn, NRet: 1})\nreturn L.Get(3)\n}\n",
        "'F' reads a missing result: CallByParam leaves 1 result",
        "leaves 1 result",
        STALE,
        "= read only the results that the call leaves",
    ),
    "read of an error value": (
        caller(f"if {call(0, True)} != nil {{", "h.fn = h.L.Get(-1)", "}"),
        "'H.F' reads a result even when CallByParam fails and leaves none",
        "on this branch",
        "when this fails, it leaves nothing",
        STALE,
        "= a failure's message is in the returned error, not on the stack",
    ),
    "read despite a failure": (
        caller(call(1, True), "h.fn = h.L.Get(-1)", "h.L.Pop(1)"),
        "'H.F' reads a result even when CallByParam fails and leaves none",
        "when this fails, it leaves nothing",
        STALE,
        "= read only after the call has succeeded;"
        " a failure's message is in the returned error, not on the stack",
    ),
    "read of an argument": (
        callback("L.Push(L.CheckFunction(1))", "L.Call(0, 1)", "last = L.Get(1)", "return 0"),
        "'f' reads argument 1 in place of a result of Call",
        "leaves 1 result",
        "^ this index holds an argument of the callback; the results are above it",
        "= read the results from the top, where -1 is the last",
    ),
    "second Pop": (
        caller(call(1), "h.L.Pop(1)", "h.L.Pop(1)"),
        "'H.F' pops 1 value, but the result of CallByParam is already removed",
        "leaves 1 result",
        "takes values off the stack",
        UNDERFLOW,
        "= remove each result only once on this path",
    ),
    "Pop of no result": (
        caller(call(0), "h.L.Pop(1)"),
        "'H.F' pops 1 value, but CallByParam leaves no result",
        "leaves no result",
        UNDERFLOW,
        "= remove this Pop, or ask for a result",
    ),
    "Pop of an error value": (
        caller(f"if {call(0, True)} != nil {{", "h.L.Pop(1)", "}"),
        "'H.F' pops 1 value even when CallByParam fails and leaves none",
        "on this branch",
        "when this fails, it leaves nothing",
        UNDERFLOW,
        "= remove this Pop: a failed call pushes no error value",
    ),
    "function counted as an argument": (
        caller(
            "h.L.Push(h.fn)", "for _, a := range args { h.L.Push(a) }", "h.L.Call(len(args)+1, 0)"
        ),
        "'H.F' pushes too few values for Call, which takes a function and len(args)+1 arguments",
        "push 1",
        "when this loop does not run",
        BELOW,
        ARITY,
    ),
    "function pushed last": (
        caller("h.L.Push(lua.LTrue)", "h.L.Push(h.fn)", "h.L.Call(1, 0)"),
        "'H.F' does not push a function first for Call",
        "push 1",
        "push 2",
        "^ the VM takes the first push for the function",
        ARITY,
    ),
    "function literal": (
        caller("go func() {", "h.L.Push(h.fn)", "h.L.Call(1, 0)", "}()"),
        "a function literal in 'H.F' pushes 1 value for Call,"
        " which takes a function and 1 argument",
        "push 1",
        BELOW,
        ARITY,
    ),
    "result read and left": (
        caller(call(1), "h.fn = h.L.Get(-1)"),
        "'H.F' leaves 1 result on the stack of the state in the field H.L",
        "exits here without removing it",
        f"^ 'H.F' is exported, {GROWS}",
        "= call Pop(1) after the last read, on every path",
    ),
    "result unread and left": (
        caller("go func() {", call(1), "}()"),
        "a function literal in 'H.F' leaves 1 result on the stack of the state in the field H.L",
        "exits here without removing it",
        f"^ a function in 'H.F' runs as a goroutine, {GROWS}",
        "= call Pop(1) before this exit, or ask for no result if none is needed",
    ),
    "one of two results popped": (
        caller(call(2), "h.fn = h.L.Get(-1)", "h.L.Pop(1)"),
        "'H.F' leaves 1 result on the stack of the state in the field H.L",
        "takes values off the stack",
        "exits here without removing it",
        f"^ 'H.F' is exported, {GROWS}",
        "= pop 1 more on this path",
    ),
    "results left in a loop": (
        caller("for range args {", call(1), "}"),
        "'H.F' lets results pile up on the stack in a loop",
        '^ each turn adds more, and a few thousand end in "registry overflow"',
        "= pop them before the next turn, on every path through the loop",
    ),
    "result read twice": (
        caller(call(2), "a := h.L.Get(-1)", "b := h.L.Get(-1)", "h.L.Pop(2)", "use(a, b)"),
        "'H.F' reads result 2 of 2 twice and leaves another unread",
        "leaves 2 results",
        "'a' gets result 2",
        "^ 'b' also gets result 2",
        "= reading does not pop: the first result is at index -2, the last at -1",
    ),
    "callee by its Lua name": (
        f'{ONE}func open(L *lua.LState) {{ L.Register("ready", one) }}\n'
        'func F(L *lua.LState) {\nL.CallByParam(lua.P{Fn: L.GetGlobal("ready"), NRet: 3})\n'
        "L.Pop(3)\n}\n",
        "'F' asks for 3 results, but the callback 'ready' pushes 1 value and returns 1",
        "push 1",
        "returns 1",
        "^ results 2 and 3 are always nil",
        "= ask for 1 result, or have the callback return more",
    ),
    "callee by its Go name": (
        ONE + "func F(L *lua.LState) {\nL.CallByParam(lua.P{Fn: L.NewFunction(one)})\n}\n",
        "'F' asks for no result, but the callback 'one' pushes 1 value and returns 1",
        "push 1",
        "returns 1",
        "^ result 1 is discarded",
        "= ask for 1 result to lose none",
    ),
    "unset variable": (
        callback("var value lua.LValue", "L.Push(value)", "return 1"),
        "'f' pushes Go's nil from the variable 'value'",
        "^ Lua gets a value that causes a nil pointer dereference when it is used",
        "= initialize 'value' to LNil",
    ),
    "declared count": (
        "//pushcheck:returns 1\n" + callback("return 0"),
        "'f' returns 0 but is declared to return 1",
        "^ Lua gets no value",
        "= push and return 1 on this path, or add 0 to the //pushcheck:returns comment",
    ),
    "name registered twice": (
        ONE + callback("return 0") + "func Open(L *lua.LState) {\n"
        'L.Register("go", one)\nL.Register("go", f)\n}\n',
        "'go' is registered twice, and the first function is lost",
        "registered here",
        "^ registered again here, which replaces it",
        "= rename one of them, or delete the one that is not wanted",
    ),
    "count from data": (
        "var settings []string\n" + callback("return len(settings)"),
        "'f' is undecided: its count could not be checked",
        "^ it pushes 0 and returns len(settings), and nothing in sight ties the two",
        "= derive the count from the pushes, or declare a helper's effect in .pushcheck.toml",
    ),
    "outer state": (
        'func Open(state *lua.LState) {\nstate.Register("yes", func(*lua.LState) int {\n'
        "state.Push(lua.LTrue)\nreturn 1\n})\n}\n",
        "'yes' uses the stack of 'state', an outer LState, not its own",
        "^ in a coroutine, this is another thread's stack",
        "= name the callback's own LState parameter, and use that",
    ),
}


@pytest.fixture(scope="module")
def said(tmp_path_factory):
    """The texts of the findings in each case, which is a package of its own."""
    folder = tmp_path_factory.mktemp("messages")
    names = {f"p{number}/a.go": name for number, name in enumerate(CASES)}
    for path, name in names.items():
        (folder / path).parent.mkdir()
        (folder / path).write_text(HEADER + CASES[name][0], encoding="utf-8")
    flags = ("--select=all", "--fail-on=never", "--format=json")
    texts = {name: [] for name in CASES}
    output = tool(sys.executable, "-m", "pushcheck", *flags, cwd=folder)
    for found in json.loads(output)["findings"]:
        steps = [step["label"] for step in found["steps"]]
        lines = [found["message"], *steps, f"^ {found['label']}", f"= {found['help']}"]
        texts[names[found["path"]]] += lines
    return texts


@pytest.mark.parametrize("name", CASES)
def test_a_finding_says_what_happens(name, said):
    assert said[name] == list(CASES[name][1:])
