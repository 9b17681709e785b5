package boxedvariadic

import lua "github.com/yuin/gopher-lua"

func pushAll(L *lua.LState, values ...any) int { // is undecided
	for _, value := range values {
		switch v := value.(type) {
		case string:
			L.Push(lua.LString(v))
		case int:
			L.Push(lua.LNumber(v))
		}
	}
	return len(values)
}

func okVariadicBoxed(L *lua.LState) int { return pushAll(L, "a", 1) } // is undecided

func pushTyped[T string | int](L *lua.LState, value T) {
	switch v := any(value).(type) {
	case string:
		L.Push(lua.LString(v))
	case int:
		L.Push(lua.LNumber(v))
	}
}

func okTypeSetSwitch(L *lua.LState) int { // is undecided
	pushTyped(L, "a")
	return 1
}
