// Package filledbyhelper looks up a key that a helper may have added.
package filledbyhelper

import lua "github.com/yuin/gopher-lua"

var spaces = map[string]lua.LValue{}

func create(L *lua.LState, name string) {
	if _, found := spaces[name]; !found {
		spaces[name] = L.NewTable()
	}
}

func okCreatedFirst(L *lua.LState) int {
	name := L.CheckString(1)
	create(L, name)
	L.Push(spaces[name])
	return 1
}

func badNotCreated(L *lua.LState) int {
	L.Push(spaces[L.CheckString(1)]) // want push-go-nil
	return 1
}
