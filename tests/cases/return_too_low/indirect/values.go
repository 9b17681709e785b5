// Package indirect covers pushes that are not written as a plain method call on the state.
package indirect

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

func okMethodValue(L *lua.LState) int {
	push := L.Push
	push(lua.LNumber(80))
	push(lua.LNumber(24))
	return 2
}

func badMethodValue(L *lua.LState) int {
	push := L.Push
	push(lua.LNumber(80))
	push(lua.LNumber(24))
	return 1 // want return-too-low
}

func okRaisesThroughMethodValue(L *lua.LState) int {
	fail := L.RaiseError
	if dir, err := os.Getwd(); err != nil {
		fail("getwd: %v", err)
	} else {
		L.Push(lua.LString(dir))
	}
	return 1
}

type pusher interface {
	Push(lua.LValue)
}

func pushFailure(out pusher, err error) {
	out.Push(lua.LNil)
	out.Push(lua.LString(err.Error()))
}

func okBehindAnInterface(L *lua.LState) int {
	if err := os.Chdir(L.CheckString(1)); err != nil {
		pushFailure(L, err)
		return 2
	}
	return 0
}

func badBehindAnInterface(L *lua.LState) int {
	if err := os.Chdir(L.CheckString(1)); err != nil {
		pushFailure(L, err)
		return 1 // want return-too-low
	}
	return 0
}

func okInterfaceVariable(L *lua.LState) int {
	var out pusher = L
	out.Push(lua.LTrue)
	return 1
}

func badInterfaceVariable(L *lua.LState) int {
	var out pusher = L
	out.Push(lua.LTrue)
	return 0 // want return-too-low
}

func pushNumbers[T ~int | ~float64](L *lua.LState, numbers []T) int {
	for _, number := range numbers {
		L.Push(lua.LNumber(number))
	}
	return len(numbers)
}

func okGenericHelper(L *lua.LState) int {
	return pushNumbers(L, []int{os.Getuid(), os.Getgid()})
}

func badGenericHelper(L *lua.LState) int {
	L.Push(lua.LTrue)
	return pushNumbers[int](L, []int{os.Getuid(), os.Getgid()}) // want return-too-low
}

type marshaler interface {
	MarshalLua(*lua.LState)
}

// The method of a type parameter is out of sight, and may push.
func okMethodOfTypeParameter[T marshaler](value T) lua.LGFunction {
	return func(L *lua.LState) int { // is undecided
		value.MarshalLua(L)
		return 1
	}
}
