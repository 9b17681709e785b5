package pointers

import (
	"encoding/json"

	lua "github.com/yuin/gopher-lua"
)

func fields(L *lua.LState) int {
	L.Push(L.NewTable())
	return 1
}

// The variable has the name of a function that uses a state, so a slice keeps track of it.
func badListFilledThroughAPointer(L *lua.LState) int {
	var fields []string
	_ = json.Unmarshal([]byte(L.CheckString(1)), &fields)
	for _, field := range fields {
		L.Push(lua.LString(field))
	}
	return 0 // want return-too-low
}
