// Package typeswitches covers type switches over a value whose type the caller knows.
package typeswitches

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

// It pushes nothing for a type that it does not know.
func pushAny(L *lua.LState, value any) {
	switch v := value.(type) {
	case string:
		L.Push(lua.LString(v))
	case int:
		L.Push(lua.LNumber(v))
	case float64:
		L.Push(lua.LNumber(v))
	case bool:
		L.Push(lua.LBool(v))
	}
}

func okBoxedLiterals(L *lua.LState) int {
	pushAny(L, "ready")
	pushAny(L, 3)
	pushAny(L, 0.5)
	pushAny(L, false)
	return 4
}

func okBoxedVariable(L *lua.LState) int {
	name := L.CheckString(1)
	pushAny(L, name)
	return 1
}

type file struct {
	name string
	size int64
}

func (f *file) okBoxedField(L *lua.LState) int {
	pushAny(L, f.name)
	return 1
}

func (f *file) badBoxedTypeWithNoCase(L *lua.LState) int {
	pushAny(L, f.size)
	return 1 // want return-too-high
}

func badBoxedAndMiscounted(L *lua.LState) int {
	pushAny(L, "ready")
	pushAny(L, 3)
	return 1 // want return-too-low
}

func okPointerCaseIsNotNil(L *lua.LState) int {
	var table *lua.LTable
	if given, ok := L.Get(1).(*lua.LTable); ok {
		table = given
		L.Push(lua.LNumber(given.Len()))
	}
	if table == nil {
		return 0
	}
	return 1
}

func pushLua(L *lua.LState, value lua.LValue) {
	switch value.(type) {
	case lua.LNumber, lua.LBool, *lua.LTable:
		L.Push(value)
	}
}

func okLuaTypesAreKnown(L *lua.LState) int {
	pushLua(L, lua.LNumber(os.Getpid()))
	pushLua(L, lua.LTrue)
	pushLua(L, L.NewTable())
	return 3
}

func badLuaTypeWithNoCase(L *lua.LState) int {
	pushLua(L, L.NewUserData())
	return 1 // want return-too-high
}
