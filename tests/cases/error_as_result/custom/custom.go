// The other callbacks of this package give nil and a message when they fail.
package custom

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

func refuse(L *lua.LState, err error) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	return 2
}

func okWhole(L *lua.LState) int {
	number, err := strconv.Atoi(L.CheckString(1))
	if err != nil {
		return refuse(L, err)
	}
	L.Push(lua.LNumber(number))
	return 1
}

func okQuoted(L *lua.LState) int {
	text, err := strconv.Unquote(L.CheckString(1))
	if err != nil {
		return refuse(L, err)
	}
	L.Push(lua.LString(text))
	return 1
}

func badFraction(L *lua.LState) int {
	number, err := strconv.ParseFloat(L.CheckString(1), 64)
	if err != nil {
		L.Push(lua.LString(err.Error()))
		return 1 // want error-as-result
	}
	L.Push(lua.LNumber(number))
	return 1
}

func okOnlyValidates(L *lua.LState) int {
	if _, err := strconv.ParseBool(L.CheckString(1)); err != nil {
		L.Push(lua.LString(err.Error()))
		return 1
	}
	return 0
}
