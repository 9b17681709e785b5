package setup

import (
	"fmt"
	"os"

	lua "github.com/yuin/gopher-lua"
)

func yes(L *lua.LState) int {
	L.Push(lua.LTrue)
	return 1
}

func no(L *lua.LState) int {
	L.Push(lua.LFalse)
	return 1
}

func okSavedUnderAnotherName(L *lua.LState, api *lua.LTable) {
	api.RawSetString("check", L.NewFunction(yes))
	api.RawSetString("old_check", api.RawGetString("check"))
	api.RawSetString("check", L.NewFunction(no))
}

func okCalledBetween(L *lua.LState, fn lua.LValue) {
	L.Register("ready", no)
	L.CallByParam(lua.P{Fn: fn})
	L.Register("ready", yes)
}

func boot(L *lua.LState) { _ = L.DoFile("boot.lua") }

func okHelperRunsScriptBetween(L *lua.LState) {
	L.Register("booted", no)
	boot(L)
	L.Register("booted", yes)
}

func okDeferredRestore(L *lua.LState) {
	L.Register("busy", yes)
	defer L.Register("busy", no)
	boot(L)
}

func okLaterInClosure(L *lua.LState) func() {
	L.Register("open", yes)
	return func() { L.Register("open", no) }
}

func okTablesInSlice(L *lua.LState, tables []*lua.LTable) {
	i := 0
	L.SetField(tables[i], "check", L.NewFunction(yes))
	i++
	L.SetField(tables[i], "check", L.NewFunction(no))
}

func okTablePerRound(L *lua.LState, list *lua.LTable, flags []bool) {
	for _, flag := range flags {
		item := L.NewTable()
		if flag {
			L.SetField(item, "check", L.NewFunction(yes))
		} else {
			L.SetField(item, "check", L.NewFunction(no))
		}
		list.Append(item)
	}
}

func okNameReassigned(L *lua.LState) {
	name := "first"
	L.Register(name, yes)
	name = "second"
	L.Register(name, no)
}

func method(L *lua.LState, class, name string, fn lua.LGFunction) {
	L.SetField(L.GetTypeMetatable(class), name, L.NewFunction(fn))
}

func okWrapperTakesClass(L *lua.LState) {
	method(L, "door", "is_open", yes)
	method(L, "wall", "is_open", no)
}

func prefixed(L *lua.LState, prefix, name string, fn lua.LGFunction) {
	L.Register(fmt.Sprint(prefix, name), fn)
}

func okWrapperTakesPrefix(L *lua.LState) {
	prefixed(L, "door_", "open", yes)
	prefixed(L, "wall_", "open", no)
}

func class(L *lua.LState, name string, fn lua.LGFunction) *lua.LTable {
	table := L.NewTable()
	L.SetField(table, name, L.NewFunction(fn))
	return table
}

func okWrapperMakesItsOwnTable(L *lua.LState) {
	L.SetGlobal("door", class(L, "open", yes))
	L.SetGlobal("wall", class(L, "open", no))
}

func chain(L *lua.LState, name string, fn lua.LGFunction) {
	previous := L.GetGlobal(name)
	L.SetGlobal(name, L.NewClosure(fn, previous))
}

func okWrapperKeepsTheOld(L *lua.LState) {
	chain(L, "on_key", yes)
	chain(L, "on_key", no)
}

func okModuleThenMoreFunctions(L *lua.LState) {
	module := L.RegisterModule("net", map[string]lua.LGFunction{"up": yes})
	L.SetFuncs(module.(*lua.LTable), map[string]lua.LGFunction{"down": no})
}

func okOverrideOnSomeSystems(L *lua.LState, api *lua.LTable) {
	L.SetFuncs(api, map[string]lua.LGFunction{"exec": yes})
	if os.Getenv("SAFE") != "" {
		L.SetField(api, "exec", L.NewFunction(no))
	}
}

func two(L *lua.LState) int {
	L.Push(lua.LTrue)
	L.Push(lua.LTrue)
	return 2
}

func okReplacedOnOneBranch(L *lua.LState, detailed bool) {
	n := 1
	L.Register("status", yes)
	if detailed {
		L.Register("status", two)
		n = 2
	}
	L.CallByParam(lua.P{Fn: L.GetGlobal("status"), NRet: n})
	L.Pop(n)
}

func okReplacedByScriptFunction(L *lua.LState, custom *lua.LFunction) {
	L.Register("score", yes)
	L.SetGlobal("score", custom)
	L.CallByParam(lua.P{Fn: L.GetGlobal("score"), NRet: 2})
	L.Pop(2)
}

func install(L *lua.LState) { L.Register("probe", two) }

func okReplacedByHelper(L *lua.LState) {
	L.Register("probe", yes)
	L.CallByParam(lua.P{Fn: L.GetGlobal("probe")})
	install(L)
	L.CallByParam(lua.P{Fn: L.GetGlobal("probe"), NRet: 2})
	L.Pop(2)
}

func raises(L *lua.LState) int {
	L.RaiseError("not supported")
	return 0
}

func okCallbackAlwaysRaises(L *lua.LState) {
	if L.CallByParam(lua.P{Fn: L.NewFunction(raises), NRet: 1, Protect: true}) == nil {
		L.Pop(1)
	}
}

// A helper that always asks for a value and an error suits callbacks that give only the value.
func valueAndError(L *lua.LState, fn lua.LGFunction) (lua.LValue, lua.LValue) {
	L.CallByParam(lua.P{Fn: L.NewFunction(fn), NRet: 2})
	defer L.Pop(2)
	return L.Get(-2), L.Get(-1)
}

func okSharedCaller(L *lua.LState) {
	valueAndError(L, yes)
	valueAndError(L, two)
}

func badThreeTimes(L *lua.LState) {
	L.Register("mode", yes)
	L.Register("other", yes)
	L.Register("mode", no)  // want duplicate-name
	L.Register("mode", two) // want duplicate-name
}

func badInsideOneBranch(L *lua.LState, debug bool) {
	if debug {
		L.Register("trace", yes)
		L.Register("trace", no) // want duplicate-name
	}
}

func registerDoors(L *lua.LState) { L.Register("close", yes) }

func registerWindows(L *lua.LState) { L.Register("close", no) }

func badTwoGroups(L *lua.LState) {
	registerDoors(L)
	registerWindows(L) // want duplicate-name
}

const globalName = "shared"

func constant(value lua.LValue) lua.LGFunction {
	return func(L *lua.LState) int {
		L.Push(value)
		return 1
	}
}
