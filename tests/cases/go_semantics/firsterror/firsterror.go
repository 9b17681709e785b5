// Package firsterror pushes an error only once in a loop that it cannot leave.
package firsterror

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

func fail(L *lua.LState, err error) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	return 2
}

func badPushesEachError(L *lua.LState) int {
	L.CheckTable(1).ForEach(func(k, v lua.LValue) {
		if v.Type() != lua.LTString {
			fail(L, errors.New("no string"))
			return
		}
	})
	L.Push(lua.LTrue)
	return 1 // want return-too-low
}

func okPushesTheFirstError(L *lua.LState) int { // is undecided
	var err error
	L.CheckTable(1).ForEach(func(k, v lua.LValue) {
		if err == nil && v.Type() != lua.LTString {
			err = errors.New("no string")
			fail(L, err)
		}
	})
	if err != nil {
		return 2
	}
	L.Push(lua.LTrue)
	return 1
}
