package main

import (
	lua "github.com/yuin/gopher-lua"
)

func wrap(f func(*lua.LState) (int, error)) lua.LGFunction {
	return func(L *lua.LState) int { // is assumed
		n, err := f(L)
		if err != nil {
			L.RaiseError("%v", err)
		}
		return n
	}
}
func pushString(L *lua.LState, s string) { L.Push(lua.LString(s)) }
func get(L *lua.LState) (int, error)     { pushString(L, "a"); return 2, nil } // want return-too-high
func set(L *lua.LState) (int, error)     { return 0, nil }

var api = map[string]func(*lua.LState) (int, error){"get": get, "set": set}

func main() {
	L := lua.NewState()
	for name, f := range api {
		L.Register(name, wrap(f))
	}
	L.DoString(`print(get("arg"))`)
}
