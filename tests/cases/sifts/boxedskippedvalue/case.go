// A value that a slice leaves out is converted before it is pushed.
package boxedskippedvalue

import (
	lua "github.com/yuin/gopher-lua"
	"os"
)

func First(L *lua.LState) int {
	var t *lua.LTable
	if L.GetTop() > 0 {
		t = L.NewTable()
	}
	L.Push(lua.LValue(t)) // want push-go-nil
	return 1
}

func Second(L *lua.LState) int {
	b, err := os.ReadFile(L.CheckString(1))
	if err != nil {
		cause := err.Error()
		msg := "read: " + cause
		L.Push(lua.LString(msg))
		return 1 // want error-as-result
	}
	L.Push(lua.LString(b))
	return 1
}
