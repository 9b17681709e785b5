package options

import lua "github.com/yuin/gopher-lua"

// Any other argument, or none, gives a nil pointer dereference.
func badLength(L *lua.LState) int {
	rows := L.ToTable(1)
	L.Push(lua.LNumber(rows.Len())) // want unchecked-value
	return 1
}

func okLength(L *lua.LState) int {
	if L.Get(1).Type() != lua.LTTable {
		return 0
	}
	L.Push(lua.LNumber(L.ToTable(1).Len()))
	return 1
}

// A nil *LTable still says that it is a table.
func badGuard(L *lua.LState) int {
	rows := L.ToTable(1)
	if rows.Type() == lua.LTNil {
		return 0
	}
	L.Push(rows.RawGetInt(1)) // want unchecked-value
	return 1
}

// A missing global is LNil, so the default is never used.
func badDefault(L *lua.LState) int {
	greeting := L.GetGlobal("greeting")
	if greeting == nil { // want compare-go-nil
		greeting = lua.LString("hello")
	}
	L.Push(greeting)
	return 1
}

func okBothNils(L *lua.LState) int {
	greeting := L.GetGlobal("greeting")
	if greeting == nil || greeting == lua.LNil {
		greeting = lua.LString("hello")
	}
	L.Push(greeting)
	return 1
}

// The test that follows catches LNil, so nothing goes wrong.
func okNeedlessGuard(L *lua.LState) int {
	found := L.GetGlobal("settings")
	if found == nil {
		return 0
	}
	settings, isTable := found.(*lua.LTable)
	if !isTable {
		return 0
	}
	L.Push(settings)
	return 1
}
