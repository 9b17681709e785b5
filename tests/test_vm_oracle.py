"""The probe judges pushcheck, so it is first tried on programs with known answers."""

import pytest

from tests.vm.machine import Program, observe
from tests.vm.meaning import FACTS

PUSH = "L.Push(lua.LTrue)"
FUNCTION = 'L.Push(L.GetGlobal("hook"))'
WORDS = 'words := input.Words("words")'


def call(nret, callee="hook"):
    protect = "true" if "risky" in callee else "false"
    return f'L.CallByParam(lua.P{{Fn: L.GetGlobal("{callee}"), NRet: {nret}, Protect: {protect}}})'


RISKY = call(1, "riskyhook")
CALLBACKS = {
    f"{PUSH}; return 1": "right",
    f"{PUSH}; return 0": "return-too-low",
    "t := L.NewTable(); L.Push(t); L.Push(t); return 1": "right",
    "L.Push(L.NewTable()); L.Push(L.NewTable()); return 1": "return-too-low",
    f"{PUSH}; return 2": "return-too-high",
    f"L.CheckAny(1); {PUSH}; return 2": "return-too-high",
    "L.CheckAny(1); return 1": "returns-argument",
    "L.CheckAny(1); L.SetTop(1); return 1": "right",
    "L.CheckAny(1); return L.GetTop()": "right",
    'if L.GetTop() == 0 { L.ArgError(1, "missing") }; return 1': "returns-argument",
    f"L.CheckAny(1); L.Pop(1); {PUSH}; return 1": "right",
    f'{PUSH}; L.RaiseError("failed"); return 7': "right",
    "return -1": "negative-return",
    "return L.Yield(lua.LTrue)": "right",
    "L.Yield(lua.LTrue); return 0": "yield-not-returned",
    "var value lua.LValue; L.Push(value); return 1": "push-go-nil",
    f"{PUSH}; input.Use(L.Get(-1)); return 0": "right",
    f"{PUSH}; L.Insert(lua.LNil, -1); L.Get(-2); return 1": "right",
    f"{PUSH}; {PUSH}; L.Get(-1); L.Remove(-1); return 0": "return-too-low",
    f"{call(2)}; return 0": "right",
    f"{call(2)}; return 1": "return-too-low",
    f"{RISKY}; return 1": "return-too-high",
    f"base := L.GetTop(); {call('lua.MultRet', 'many')}; return L.GetTop() - base": "right",
    f"{WORDS}; for range words {{ {PUSH} }}; return len(words)": "right",
    f'{WORDS}; for range words {{ if input.Flip("a") {{ {PUSH} }} }}; return len(words)': (
        "return-too-high"
    ),
    f"{WORDS}; L.SetTop(3); return len(words)": "return-too-high",
    f'if input.Flip("a") && input.Number("b") == 1 && input.Flip("c") {{ {PUSH} }}; return 0': (
        "return-too-low"
    ),
    f"L.CheckAny(1); {PUSH}; return L.GetTop()": "return-too-high",
    f"L.CheckAny(1); L.SetTop(0); {PUSH}; return L.GetTop()": "right",
    "L.CheckAny(1); L.Insert(lua.LTrue, 1); return L.GetTop()": "right",
    f"{PUSH}; return L.GetTop()": "unclear",
    "L.Pop(1); return 0": "unclear",
}
CALLERS = {
    f"{call(1)}; L.Get(-1); L.Pop(1)": "right",
    f"{call(0)}; L.Get(-1)": "read-missing-result",
    f"{WORDS}; for range words {{ {PUSH}; {call(1)}; L.Get(-1); L.Pop(2) }}; L.SetTop(0)": "right",
    f"{WORDS}; for range words {{ {PUSH}; {call(1)}; L.Get(-1); L.Pop(1) }}; L.SetTop(0)": (
        "result-not-popped"
    ),
    f"if {RISKY} != nil {{ L.ToString(-1); return }}; L.Pop(1)": "read-missing-result",
    f"{RISKY}; L.Pop(1)": "pop-underflow",
    f"if {RISKY} != nil {{ return }}; defer L.Pop(1); L.Get(-1)": "right",
    f"{call(1)}; L.Get(-1); L.Pop(-1)": "result-not-popped",
    f"defer L.SetTop(L.GetTop()); {call(1)}; L.Get(-1)": "right",
    f"{PUSH}; {call(1)}; L.Get(-1); L.Pop(2)": "right",
    f"{call(2)}; a := L.Get(-1); b := L.Get(-1); input.Use(a, b); L.Pop(2)": "result-order",
    f"{call(2)}; L.Get(-1); L.Pop(1); L.Get(-1); L.Pop(1)": "right",
    f"{FUNCTION}; {PUSH}; L.Call(2, 0)": "call-arity",
    f"{FUNCTION}; {PUSH}; L.Call(0, 0)": "call-arity",
    call("lua.MultRet", "many"): "right",
    'L.DoString(input.Source("source"))': "right",
    f'L.DoString("return"); {call(0)}; L.Get(-1)': "read-missing-result",
    f"{PUSH}; {call('lua.MultRet', 'many')}; for stackutil.Take(L) != lua.LTrue {{}}": "right",
    f"L = lua.NewState(); L.SetTop(0); {call(1)}; L.Get(-1)": "right",
    f"if {call('lua.MultRet', 'riskymany')} != nil {{ L.Pop(1) }}": "pop-underflow",
    f'{FUNCTION}; if input.Flip("a") {{ return }}; L.Call(0, 1); stackutil.Take(L)': (
        "result-not-popped"
    ),
    f"{PUSH}; {call(1)}; L.Get(-1); L.Pop(1)": "unclear",
    f"{call('lua.MultRet', 'many')}; L.Pop(1)": "unclear",
    "L.Call(0, 0)": "unclear",
    f"{call('lua.MultRet', 'many')}; {FUNCTION}; L.Call(1, 0)": "unclear",
    call(1): "unclear",
    "again: goto again": "unclear",
}
LITERALS = {
    "co.Push(lua.LTrue); return 1": "right",
    "L.Push(lua.LFalse); return 1": "captured-state",
}
ANSWERS = CALLBACKS | CALLERS | LITERALS


def program(name, body):
    head = f"func {name}(L *lua.LState)"
    if body in CALLERS:
        return Program(name, f"{head} {{ {body} }}", f"Caller: {name}")
    if body in LITERALS:
        literal = f"func(co *lua.LState) int {{ {body} }}"
        return Program(name, f"{head} lua.LGFunction {{ return {literal} }}", f"Callback: {name}")
    return Program.callback(name, f"{head} int {{ {body} }}")


@pytest.fixture(scope="module")
def observed():
    programs = [program(f"known{number}", body) for number, body in enumerate(ANSWERS)]
    return dict(zip(ANSWERS, observe(programs), strict=True))


@pytest.mark.parametrize("body", ANSWERS)
def test_known_answer(observed, body):
    seen = observed[body]
    assert (seen.reason if seen.verdict == "wrong" else seen.verdict) == ANSWERS[body]


def test_the_failing_input_is_named(observed):
    seen = next(seen for body, seen in observed.items() if 'input.Flip("c")' in body)
    assert seen.input == ['frame=""', "a=true", "b=1", "c=true"]
    assert seen.outcome == "returns 0, as top goes from 0 to 1"


def test_each_fact_is_true_and_its_look_alike_is_false():
    facts = [fact for of_construct in FACTS.values() for fact in of_construct]
    body = "func fact{}(L *lua.LState) int {{\n{}\nif ({}) && !({}) {{ return 0 }}\nreturn 1\n}}"
    programs = [Program.callback(f"fact{n}", body.format(n, *fact)) for n, fact in enumerate(facts)]
    seen = observe(programs, watch=False)
    assert [fact for fact, run in zip(facts, seen, strict=True) if run.returns != [0]] == []
