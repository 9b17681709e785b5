package factories

import lua "github.com/yuin/gopher-lua"

const upper = "upper"

func okGetsOnlyItsCases(kind string) lua.LGFunction {
	return func(L *lua.LState) int {
		switch kind {
		case upper:
			L.Push(lua.LString("A"))
		case "lower":
			L.Push(lua.LString("a"))
		}
		return 1
	}
}

func okGetsOnlyItsNumbers(axis int) lua.LGFunction {
	return func(L *lua.LState) int {
		if axis == 0 {
			L.Push(lua.LString("x"))
		} else if axis == 2 {
			L.Push(lua.LString("z"))
		}
		return 1
	}
}

func okGetsOnlyTrue(answers bool) lua.LGFunction {
	return func(L *lua.LState) int {
		if answers {
			L.Push(lua.LTrue)
		}
		return 1
	}
}

func badGetsAnother(kind string) lua.LGFunction {
	return func(L *lua.LState) int {
		switch kind {
		case upper:
			L.Push(lua.LString("A"))
		}
		return 1 // want return-too-high
	}
}

func badGetsAnyText(kind string) lua.LGFunction {
	return func(L *lua.LState) int {
		switch kind {
		case upper:
			L.Push(lua.LString("A"))
		}
		return 1 // want return-too-high
	}
}

func BadHasCallersOutOfSight(kind string) lua.LGFunction {
	return func(L *lua.LState) int {
		switch kind {
		case upper:
			L.Push(lua.LString("A"))
		}
		return 1 // want return-too-high
	}
}

func Open(L *lua.LState, chosen string) {
	L.Register("a", okGetsOnlyItsCases(upper))
	L.Register("b", okGetsOnlyItsCases("lower"))
	L.Register("c", okGetsOnlyItsNumbers(0))
	L.Register("d", okGetsOnlyItsNumbers(2))
	L.Register("e", badGetsAnother(upper))
	L.Register("f", badGetsAnother("title"))
	L.Register("g", badGetsAnyText(upper))
	L.Register("h", badGetsAnyText(chosen))
	L.Register("i", BadHasCallersOutOfSight(upper))
	L.Register("j", okGetsOnlyTrue(true))
}
