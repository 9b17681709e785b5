package floats

import lua "github.com/yuin/gopher-lua"

func badBetweenZeroAndOne(L *lua.LState) int {
	ratio := L.CheckNumber(1)
	L.Push(ratio)
	if ratio > 0 && ratio < 1 {
		L.Push(lua.LString("partial"))
	}
	return 1 // want return-too-low
}

const noRatio = 0

func okConstantOnEitherSide(L *lua.LState) int {
	ratio := L.CheckNumber(1)
	if ratio > 0 {
		L.Push(lua.LTrue)
	}
	if 0 >= ratio {
		L.Push(lua.LFalse)
	}
	return 1
}

func okNamedAndNegativeConstants(L *lua.LState) int {
	ratio := L.CheckNumber(1)
	if ratio > 0 {
		L.Push(lua.LTrue)
	}
	if ratio < -1 {
		L.Push(lua.LNil)
	} else if ratio <= noRatio {
		L.Push(lua.LFalse)
	}
	return 1
}
