"""`--callers` gives each function that calls Lua a verdict, and `--show` prints its paths."""

import pytest

HOST = """package host

import (
	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

type Host struct{ vm *lua.LState }

func (h *Host) ask() error {
	return h.vm.CallByParam(lua.P{Fn: h.vm.GetGlobal("f"), NRet: 1, Protect: true})
}

func (h *Host) Pops() bool {
	if h.ask() != nil {
		return false
	}
	defer h.vm.Pop(1)
	return h.vm.ToBool(-1)
}

func (h *Host) Leaks() bool {
	h.vm.Push(h.vm.GetGlobal("f"))
	h.vm.Call(0, 1)
	return h.vm.ToBool(-1)
}

func Closes(fn lua.LValue) bool {
	L := lua.NewState()
	defer L.Close()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func (h *Host) Runs(script string) error {
	return h.vm.DoString(script)
}

func Releases(L *lua.LState, fn lua.LValue) bool {
	defer luakit.Release(L)
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}
"""
VERDICTS = {
    "Host.ask": ("hands-over", "'Host.Pops' takes the results"),
    "Host.Pops": ("balanced", None),
    "Host.Leaks": ("faulty", "it leaves results, and 'Host.Leaks' is exported"),
    "Closes": ("discarded", "'Closes' closes the state"),
    "Host.Runs": ("assumed", "assumes that the Lua code that it calls returns nothing"),
    "Releases": ("undecided", "luakit.Release is out of sight, and may pop"),
}


@pytest.fixture
def host(project):
    return project.write({"host.go": HOST})


def steps(shown):
    """Of each path, as `what happens; stack: [...]`, in their order."""
    paths = (path.splitlines() for path in shown.split("\npath ")[1:])
    labels = ([line.lstrip(" |^-") for line in path if "; stack: " in line] for path in paths)
    return [[label.partition(". ")[2] for label in sorted(path)] for path in labels]


def test_each_caller_has_a_verdict_and_a_reason(host):
    listed = host.run("--callers", "--format=json").json["callers"]
    assert {each["name"]: (each["verdict"], each["reason"]) for each in listed} == VERDICTS


def test_the_table_has_a_row_for_each_and_a_finding_does_not_fail_it(host):
    result = host.run("--callers")
    rows = [line.split()[1:3] for line in result.out.splitlines()[1:]]
    assert rows == [[verdict, name] for name, (verdict, _) in VERDICTS.items()]
    assert result.status == 0


def test_a_plain_run_counts_the_same_verdicts(host):
    counts = host.run("--callers").err.partition("6 callers: ")[2].splitlines()[0]
    assert sorted(counts.split(", ")) == sorted(f"1 {each}" for each, _ in VERDICTS.values())
    assert counts in host.run().err


def test_a_leak_says_what_holds_the_state_and_why_the_code_runs_again(host):
    shown = host.run().out
    assert "the state in the field Host.vm" in shown
    assert "'Host.Leaks' is exported" in shown


@pytest.mark.parametrize("name", VERDICTS)
def test_show_starts_with_the_verdict(host, name):
    verdict, reason = VERDICTS[name]
    shown = host.run("--show", name).out
    assert shown.startswith(f"{verdict}: {name} calls Lua")
    assert (f"reason: {reason}" in shown) == bool(reason)


def test_show_gives_the_stack_after_each_step(host):
    result = "stack: [a result of Call]"
    assert steps(host.run("--show", "Leaks").out) == [
        [
            'pushes; stack: [h.vm.GetGlobal("f")]',
            f"the call succeeds; {result}",
            f"reads; {result}",
            f"returns; {result}",
        ]
    ]


def test_show_follows_a_helper_both_ways_and_runs_what_is_deferred(host):
    paths = steps(host.run("--show", "Pops").out)
    assert sorted([step.partition(";")[0] for step in path] for path in paths) == [
        ["the call fails", "on this branch", "returns"],
        ["the call succeeds", "reads", "pops", "returns"],
    ]
    assert {path[-1] for path in paths} == {"returns; stack: []"}
