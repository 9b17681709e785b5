package boxedexpression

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

func okBoxedInteger(L *lua.LState) int {
	pushAny(L, L.CheckInt(1))
	return 1
}

func okBoxedLength(L *lua.LState) int {
	pushAny(L, len(os.Args))
	return 1
}

func okBoxedComparison(L *lua.LState) int {
	pushAny(L, len(os.Args) > 1)
	return 1
}

func okBoxedLibraryResult(L *lua.LState) int { // is undecided
	pushAny(L, os.Getenv("HOME"))
	return 1
}
