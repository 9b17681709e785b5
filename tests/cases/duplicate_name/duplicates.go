package duplicates

import (
	"example.org/unseen/scripts"
	lua "github.com/yuin/gopher-lua"
	luar "layeh.com/gopher-luar"
)

func width(L *lua.LState) int  { return 0 }
func height(L *lua.LState) int { return 0 }
func sum(a, b int) int         { return a + b }
func product(a, b int) int     { return a * b }

func badWrappedByLuar(L *lua.LState) {
	L.SetGlobal("sum", luar.New(L, sum))
	L.SetGlobal("sum", luar.New(L, product)) // want duplicate-name
}

func badWrappedBeforehand(L *lua.LState, api *lua.LTable) {
	first, second := luar.New(L, sum), luar.New(L, product)
	api.RawSetString("sum", first)
	api.RawSetString("sum", second) // want duplicate-name
}

func okDataWrappedByLuar(L *lua.LState) {
	L.SetGlobal("limit", luar.New(L, 1))
	L.SetGlobal("limit", luar.New(L, 2))
}

func okCallsTheFaultyHelper(L *lua.LState) { badWrappedByLuar(L) }

func badInALoop(states []*lua.LState) {
	for _, L := range states {
		L.Register("size", width)
		L.Register("size", height) // want duplicate-name
	}
}

func okDefaultKeptByAnEarlyReturn(L *lua.LState, tall bool) {
	L.Register("size", width)
	if !tall {
		return
	}
	L.Register("size", height)
}

func overrideIf(L *lua.LState, tall bool) {
	if !tall {
		return
	}
	L.Register("size", height)
}

func okHelperMayKeepTheDefault(L *lua.LState, tall bool) {
	L.Register("size", width)
	overrideIf(L, tall)
}

func okCodeOutOfSightMayRunAScript(L *lua.LState) {
	L.Register("size", width)
	scripts.RunAll(L)
	L.Register("size", height)
}

func okGlobalHoldsANewTable(L *lua.LState) {
	L.SetField(L.GetGlobal("shape"), "size", L.NewFunction(width))
	L.SetGlobal("shape", L.NewTable())
	L.SetField(L.GetGlobal("shape"), "size", L.NewFunction(height))
}

func openTraced(L *lua.LState) { L.Register("size", scripts.Traced(width)) }

func okSameHelperTwice(L *lua.LState) {
	openTraced(L)
	openTraced(L)
}

type Engine struct{ vm *lua.LState }

func (e *Engine) badWrappedInAMethod() {
	e.vm.SetGlobal("sum", luar.New(e.vm, sum))
	e.vm.SetGlobal("sum", luar.New(e.vm, product)) // want duplicate-name
}
