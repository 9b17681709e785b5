package tables

import lua "github.com/yuin/gopher-lua"

func width(L *lua.LState) int {
	L.Push(lua.LNumber(80))
	return 1
}

func height(L *lua.LState) int {
	L.Push(lua.LNumber(24))
	return 1
}

func badSetGlobal(L *lua.LState) {
	L.SetGlobal("a", L.NewFunction(width))
	L.SetGlobal("a", L.NewFunction(height)) // want duplicate-name
}

func badSetField(L *lua.LState, api *lua.LTable) {
	L.SetField(api, "size", L.NewFunction(width))
	api.RawSetString("size", L.NewFunction(height)) // want duplicate-name
}

func badLiterals(L *lua.LState) {
	L.Register("c", func(L *lua.LState) int { return width(L) })
	L.Register("c", func(L *lua.LState) int { return height(L) }) // want duplicate-name
}

func badSetFuncsTwice(L *lua.LState, api *lua.LTable) {
	L.SetFuncs(api, map[string]lua.LGFunction{"size": width})
	L.SetFuncs(api, map[string]lua.LGFunction{"size": height}) // want duplicate-name
}

func badSetFuncsThenField(L *lua.LState) *lua.LTable {
	api := L.SetFuncs(L.NewTable(), map[string]lua.LGFunction{"size": width})
	L.SetField(api, "size", L.NewFunction(height)) // want duplicate-name
	return api
}

func badPreloadModule(L *lua.LState) {
	L.PreloadModule("screen", width)
	L.PreloadModule("screen", height) // want duplicate-name
}

// The second map is ignored, its new names too.
func badRegisterModule(L *lua.LState) {
	L.RegisterModule("term", map[string]lua.LGFunction{"width": width})
	L.RegisterModule("term", map[string]lua.LGFunction{"height": height}) // want duplicate-name
}

func expose(L *lua.LState, name string, fn lua.LGFunction) {
	L.SetGlobal(name, L.NewFunction(fn))
}

func badWrapper(L *lua.LState) {
	expose(L, "d", width)
	expose(L, "d", height) // want duplicate-name
}

type Module struct {
	L   *lua.LState
	api *lua.LTable
}

func (m *Module) add(name string, fn lua.LGFunction) {
	m.L.SetField(m.api, name, m.L.NewFunction(fn))
}

func okTwoModules(a, b *Module) {
	a.add("size", width)
	b.add("size", height)
}

func okSameFunction(L *lua.LState) {
	L.Register("e", width)
	L.SetGlobal("e", L.NewFunction(width))
}

func okTwoStates(first, second *lua.LState) {
	first.Register("f", width)
	second.Register("f", height)
}

func okGlobalFieldAndModule(L *lua.LState, api *lua.LTable) {
	L.Register("g", width)
	L.SetField(api, "g", L.NewFunction(height))
	L.PreloadModule("g", height)
}

func okSwitch(L *lua.LState, mode string) {
	switch mode {
	case "wide":
		L.Register("h", width)
	case "tall":
		L.Register("h", height)
	}
}

func okEarlyReturn(L *lua.LState, wide bool) {
	if wide {
		L.Register("i", width)
		return
	}
	L.Register("i", height)
}

func okOppositeConditions(L *lua.LState, wide bool) {
	if wide {
		L.Register("j", width)
	}
	if !wide {
		L.Register("j", height)
	}
}

// Each function is the one in use under some setting.
func okDefaultThenOverride(L *lua.LState, tall bool) {
	L.Register("k", width)
	if tall {
		L.Register("k", height)
	}
}

func okTableReassigned(L *lua.LState) {
	api := L.NewTable()
	L.SetField(api, "size", L.NewFunction(width))
	L.SetGlobal("columns", api)
	api = L.NewTable()
	L.SetField(api, "size", L.NewFunction(height))
	L.SetGlobal("rows", api)
}

func (m *Module) begin(name string) {
	m.api = m.L.NewTable()
	m.L.SetGlobal(name, m.api)
}

func (m *Module) okTableReassignedByHelper() {
	m.begin("columns")
	m.add("size", width)
	m.begin("rows")
	m.add("size", height)
}

func okTableShadowed(L *lua.LState) {
	api := L.NewTable()
	L.SetField(api, "size", L.NewFunction(width))
	{
		api := L.NewTable()
		L.SetField(api, "size", L.NewFunction(height))
		L.SetGlobal("rows", api)
	}
	L.SetGlobal("columns", api)
}

func okWrapsTheOld(L *lua.LState) {
	L.Register("l", width)
	old := L.GetGlobal("l")
	L.Register("l", func(L *lua.LState) int {
		L.CallByParam(lua.P{Fn: old, NRet: 1})
		return 1
	})
}

func okRestoresTheOld(L *lua.LState, source string) error {
	L.Register("m", width)
	old := L.GetGlobal("m")
	L.Register("m", height)
	defer L.SetGlobal("m", old)
	return L.DoString(source)
}

func okScriptRunsBetween(L *lua.LState, first, second string) {
	L.Register("n", width)
	_ = L.DoString(first)
	L.Register("n", height)
	_ = L.DoString(second)
}

func okPrefixDiffers(L *lua.LState) {
	prefix := "column_"
	L.Register(prefix+"size", width)
	prefix = "row_"
	L.Register(prefix+"size", height)
}

func okStateReplaced() (*lua.LState, *lua.LState) {
	L := lua.NewState()
	L.Register("o", width)
	first := L
	L = lua.NewState()
	L.Register("o", height)
	return first, L
}

func okTwoMetatables(L *lua.LState) {
	L.SetField(L.NewTypeMetatable("row"), "__len", L.NewFunction(width))
	L.SetField(L.NewTypeMetatable("column"), "__len", L.NewFunction(height))
}

func okTwoNewTables(L *lua.LState) {
	L.SetGlobal("columns", L.SetFuncs(L.NewTable(), map[string]lua.LGFunction{"size": width}))
	L.SetGlobal("rows", L.SetFuncs(L.NewTable(), map[string]lua.LGFunction{"size": height}))
}

func okSpecialisesSharedMethods(L *lua.LState, row, column *lua.LTable) {
	L.SetFuncs(row, sharedMethods)
	L.SetFuncs(column, sharedMethods)
	L.SetField(column, "size", L.NewFunction(height))
}

var sharedMethods = map[string]lua.LGFunction{"size": width}
