// Package helpers covers callbacks that leave the pushing to other functions.
package helpers

import (
	"errors"
	"os"

	lua "github.com/yuin/gopher-lua"

	"example.com/cases/return_too_low/helpers/reply"
)

func okImportedConstant(L *lua.LState) int {
	if reply.Failed(L, os.Remove(L.CheckString(1))) {
		return reply.Failure
	}
	return 0
}

func badFailureIgnored(L *lua.LState) int {
	reply.Failed(L, os.Remove(L.CheckString(1)))
	L.Push(lua.LTrue)
	return 1 // want return-too-low
}

func okVariadic(L *lua.LState) int {
	L.Push(lua.LTrue)
	return 1 + reply.Values(L, lua.LTrue, lua.LNil)
}

func badVariadic(L *lua.LState) int {
	L.Push(lua.LTrue)
	return reply.Values(L, lua.LTrue, lua.LNil) // want return-too-low
}

func okSpread(L *lua.LState) int {
	values := []lua.LValue{lua.LTrue, lua.LFalse}
	reply.Values(L, append(values, lua.LNil)...)
	return 3
}

func okNoValues(L *lua.LState) int {
	return reply.Values(L)
}

func okGeneric(L *lua.LState) int {
	return reply.Numbers(L, 1, 2) + reply.Numbers[float64](L, 0.5)
}

func badGeneric(L *lua.LState) int {
	reply.Numbers[float64](L, 1, 2)
	return 3 // want return-too-high
}

func okMustRaises(L *lua.LState) int {
	dir, err := os.Getwd()
	if err == nil {
		L.Push(lua.LString(dir))
	}
	reply.Must(L, err)
	return 1
}

func okMustWithNewError(L *lua.LState) int {
	if L.ToBool(1) {
		L.Push(lua.LTrue)
	} else {
		reply.Must(L, errors.New("refused"))
	}
	return 1
}

func okAssertNarrows(L *lua.LState) int {
	n := L.CheckInt(1)
	reply.Assert(L, n == 1 || n == 2, "1 or 2 expected")
	switch n {
	case 1:
		L.Push(lua.LTrue)
	case 2:
		L.Push(lua.LFalse)
	}
	return 1
}

type point struct{ x, y float64 }

func checkPoint(L *lua.LState) *point {
	if p, ok := L.CheckUserData(1).Value.(*point); ok {
		return p
	}
	L.ArgError(1, "point expected")
	return nil
}

func okCheckNeverNil(L *lua.LState) int {
	if p := checkPoint(L); p != nil {
		L.Push(lua.LNumber(p.x))
	}
	return 1
}

func okGenericCheckNeverNil(L *lua.LState) int {
	p := reply.Check[point](L, 1)
	if p == nil {
		return 1
	}
	L.Push(lua.LNumber(p.y))
	return 1
}

func toPoint(L *lua.LState) *point {
	if data, ok := L.Get(1).(*lua.LUserData); ok {
		p, _ := data.Value.(*point)
		return p
	}
	return nil
}

func badConversionMayBeNil(L *lua.LState) int {
	if p := toPoint(L); p != nil {
		L.Push(lua.LNumber(p.x))
	}
	return 1 // want return-too-high
}

func okEmbedded(L *lua.LState) int {
	frame := reply.Frame{LState: L}
	frame.PushText("a")
	frame.Push(lua.LTrue)
	frame.LState.Push(lua.LTrue)
	return 3
}

func badEmbedded(L *lua.LState) int {
	frame := reply.Frame{LState: L}
	frame.PushText("a")
	frame.Push(lua.LTrue)
	return 1 // want return-too-low
}
