// Package overview shows the plainest fault for each rule about counts, beside correct code.
package overview

import (
	"errors"
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

func okSum(L *lua.LState) int {
	L.Push(lua.LNumber(L.CheckInt(1) + L.CheckInt(2)))
	return 1
}

func badDropped(L *lua.LState) int {
	L.Push(lua.LNumber(7))
	return 0 // want return-too-low
}

// Called as f(1, 2), Lua gets 2, 3: the stray value comes first.
func badShifted(L *lua.LState) int {
	L.Push(lua.LNumber(L.CheckInt(1) + L.CheckInt(2)))
	return 2 // want return-too-high
}

func badStatusCode(L *lua.LState) int {
	return 200 // want return-too-high
}

func badErrorBranch(L *lua.LState) int {
	n, err := strconv.Atoi(L.CheckString(1))
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 1 // want return-too-low
	}
	L.Push(lua.LNumber(n))
	return 1
}

func badForgottenReturn(L *lua.LState) int {
	n, err := strconv.Atoi(L.CheckString(1))
	if err != nil {
		L.Push(lua.LNil)
	}
	L.Push(lua.LNumber(n))
	return 1 // want return-too-low
}

func badNoDefault(L *lua.LState) int {
	switch L.ToString(1) {
	case "width":
		L.Push(lua.LNumber(80))
	case "height":
		L.Push(lua.LNumber(24))
	}
	return 1 // want return-too-high
}

func badSetter(L *lua.LState) int {
	L.SetGlobal("title", lua.LString(L.CheckString(1)))
	return 1 // want returns-argument
}

func okChaining(L *lua.LState) int {
	L.CheckTable(1).Append(L.CheckAny(2))
	L.SetTop(1)
	return 1
}

func okPassThrough(L *lua.LState) int {
	L.CheckAny(1)
	return L.GetTop()
}

func okDeadAfterRaise(L *lua.LState) int {
	if L.GetTop() == 0 {
		L.ArgError(1, "value expected")
		return 1
	}
	return 0
}

func okDefaultPanics(L *lua.LState) int {
	switch L.Get(1).(type) {
	case lua.LString:
		L.Push(lua.LTrue)
	case lua.LNumber:
		L.Push(lua.LFalse)
	default:
		panic(errors.New("unsupported"))
	}
	return 1
}

func badMinusOne(L *lua.LState) int {
	if L.GetTop() == 0 {
		return -1 // want negative-return
	}
	return 0
}

func okYield(L *lua.LState) int {
	return L.Yield(lua.LTrue)
}

func badYield(L *lua.LState) int {
	L.Yield(lua.LTrue) // want yield-not-returned
	return 0
}

func badLoader(L *lua.LState) int {
	L.SetFuncs(L.NewTable(), map[string]lua.LGFunction{"sum": okSum})
	return 1 // want return-too-high
}

//pushcheck:returns 1
func badContract(L *lua.LState) int {
	L.Push(lua.LTrue)
	L.Push(lua.LNil)
	return 2 // want declared-count
}

//pushcheck:returns 1|2
func okContract(L *lua.LState) int {
	if L.ToBool(1) {
		L.Push(lua.LTrue)
		return 1
	}
	L.Push(lua.LNil)
	L.Push(lua.LString("refused"))
	return 2
}

func okSuppressed(L *lua.LState) int {
	L.CheckUserData(1)
	return 1 //pushcheck:ignore returns-argument scripts chain this method
}

func badStaleSuppression(L *lua.LState) int {
	return 0 //pushcheck:ignore return-too-low no longer pushes // want unused-suppression
}

// The count is right, but the value is Go's nil, not LNil: type() of it crashes.
func badUnsetValue(L *lua.LState) int {
	var value lua.LValue
	if L.ToBool(1) {
		value = lua.LTrue
	}
	L.Push(value) // want push-go-nil
	return 1
}

func okValueAlwaysSet(L *lua.LState) int {
	var value lua.LValue
	if L.ToBool(1) {
		value = lua.LTrue
	} else {
		value = lua.LNil
	}
	L.Push(value)
	return 1
}
