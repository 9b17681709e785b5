// Package fields gives the result of ToTable to methods that take any Lua value.
package fields

import lua "github.com/yuin/gopher-lua"

// ToTable gives a nil pointer for anything but a table, and GetField dereferences it.
func badNilTableGivenToGetField(L *lua.LState) int {
	options := L.ToTable(1)
	L.Push(L.GetField(options, "name")) // want unchecked-value
	return 1
}

func badNilTableGivenToSetField(L *lua.LState) int {
	L.SetField(L.ToTable(1), "seen", lua.LTrue) // want unchecked-value
	return 0
}

func okTestedFirst(L *lua.LState) int {
	options := L.ToTable(1)
	if options == nil {
		return 0
	}
	L.Push(L.GetField(options, "name"))
	return 1
}

// For what cannot be indexed, GetField raises a Lua error.
func okAnyValue(L *lua.LState) int {
	L.Push(L.GetField(L.Get(1), "name"))
	return 1
}
