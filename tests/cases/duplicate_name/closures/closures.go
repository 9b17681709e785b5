// Package closures covers names that are registered through closures, methods and constants.
package closures

import lua "github.com/yuin/gopher-lua"

func Width(L *lua.LState) int {
	L.Push(lua.LNumber(80))
	return 1
}

func Size(L *lua.LState) int {
	L.Push(lua.LNumber(80))
	L.Push(lua.LNumber(24))
	return 2
}

func okLocalClosure(L *lua.LState, api *lua.LTable) {
	set := func(name string, fn lua.LGFunction) { L.SetField(api, name, L.NewFunction(fn)) }
	set("width", Width)
	set("size", Size)
}

func badLocalClosure(L *lua.LState, api *lua.LTable) {
	set := func(name string, fn lua.LGFunction) { L.SetField(api, name, L.NewFunction(fn)) }
	set("columns", func(L *lua.LState) int { return Width(L) })
	set("columns", func(L *lua.LState) int { return Size(L) }) // want duplicate-name
}

func okClosureTakesTheTable(L *lua.LState, screen, window *lua.LTable) {
	set := func(name string, fn lua.LGFunction, api *lua.LTable) {
		L.SetField(api, name, L.NewFunction(fn))
	}
	set("extent", Width, screen)
	set("extent", Size, window)
}

func okClosureSeesANewTable(L *lua.LState) (*lua.LTable, *lua.LTable) {
	api := L.NewTable()
	set := func(name string, fn lua.LGFunction) { L.SetField(api, name, L.NewFunction(fn)) }
	set("area", Width)
	first := api
	api = L.NewTable()
	set("area", Size)
	return first, api
}

type Terminal struct {
	L    *lua.LState
	rows int
}

func (t *Terminal) GetRows(L *lua.LState) int {
	L.Push(lua.LNumber(t.rows))
	return 1
}

func (t *Terminal) SetRows(L *lua.LState) int {
	t.rows = L.CheckInt(1)
	return 0
}

func (t *Terminal) AddFunc(name string, fn lua.LGFunction) {
	t.L.SetGlobal(name, t.L.NewFunction(fn))
}

func (t *Terminal) okMethods() {
	t.AddFunc("get_rows", t.GetRows)
	t.AddFunc("set_rows", t.SetRows)
}

func (t *Terminal) badMethods() {
	t.AddFunc("rows", t.GetRows)
	t.AddFunc("rows", t.SetRows) // want duplicate-name
}

func (t *Terminal) okSameMethodTwice() {
	t.AddFunc("height", t.GetRows)
	t.AddFunc("height", t.GetRows)
}

const (
	NameOfWidth = "measure"
	NameOfBoth  = "measure_both"
)

func okConstants(L *lua.LState) {
	L.Register(NameOfWidth, Width)
	L.Register(NameOfBoth, Size)
}

func badRawSet(L *lua.LState, api *lua.LTable) {
	api.RawSet(lua.LString("span"), L.NewFunction(Width))
	api.RawSet(lua.LString("span"), L.NewFunction(Size)) // want duplicate-name
}

func okCopiedInBetween(L *lua.LState, api, legacy *lua.LTable) {
	api.RawSetString("bounds", L.NewFunction(Width))
	api.ForEach(func(key, value lua.LValue) { legacy.RawSet(key, value) })
	api.RawSetString("bounds", L.NewFunction(Size))
}

func okReadInBetween(L *lua.LState, api *lua.LTable) {
	api.RawSetString("limits", L.NewFunction(Width))
	api.RawSetString("old_limits", api.RawGet(lua.LString("limits")))
	api.RawSetString("limits", L.NewFunction(Size))
}

func okCallsIntoAModule(L *lua.LState) (int, int) {
	L.RegisterModule("screen", map[string]lua.LGFunction{"dimensions": Size})
	L.CallByParam(lua.P{Fn: L.GetField(L.GetGlobal("screen"), "dimensions"), NRet: 2})
	defer L.Pop(2)
	return L.ToInt(-2), L.ToInt(-1)
}

func badCallsIntoAModule(L *lua.LState) (int, int) {
	L.RegisterModule("window", map[string]lua.LGFunction{"dimensions": Width})
	fn := L.GetField(L.GetGlobal("window"), "dimensions")
	L.CallByParam(lua.P{Fn: fn, NRet: 2}) // want nret-too-high
	defer L.Pop(2)
	return L.ToInt(-2), L.ToInt(-1)
}

func okFetchesTheModuleAgain(L *lua.LState) lua.LValue {
	L.RegisterModule("pane", map[string]lua.LGFunction{"width": Width})
	return L.RegisterModule("pane", nil)
}

func okScriptMayReplaceTheDefault(L *lua.LState, source string) (int, int) {
	L.Register("layout", Width)
	if L.DoString(source) != nil {
		return 0, 0
	}
	L.CallByParam(lua.P{Fn: L.GetGlobal("layout"), NRet: 2})
	defer L.Pop(2)
	return L.ToInt(-2), L.ToInt(-1)
}
