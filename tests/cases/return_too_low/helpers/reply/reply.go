// Package reply holds helpers that callbacks of another package use.
package reply

import lua "github.com/yuin/gopher-lua"

const Failure = 2

func Error(L *lua.LState, err error) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	return Failure
}

func Values(L *lua.LState, values ...lua.LValue) int {
	for _, value := range values {
		L.Push(value)
	}
	return len(values)
}

func Numbers[T ~int | ~float64](L *lua.LState, numbers ...T) int {
	for _, n := range numbers {
		L.Push(lua.LNumber(n))
	}
	return len(numbers)
}

// Failed pushes nil and the message if there is an error.
func Failed(L *lua.LState, err error) bool {
	if err == nil {
		return false
	}
	Error(L, err)
	return true
}

func Must(L *lua.LState, err error) {
	if err != nil {
		L.RaiseError("%v", err)
	}
}

func Assert(L *lua.LState, ok bool, text string) {
	if !ok {
		L.RaiseError("%s", text)
	}
}

func Check[T any](L *lua.LState, n int) *T {
	if value, ok := L.CheckUserData(n).Value.(*T); ok {
		return value
	}
	L.ArgError(n, "wrong userdata")
	return nil
}

type Frame struct{ *lua.LState }

func (f Frame) PushText(text string) { f.Push(lua.LString(text)) }
