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

type level int

func (l *level) raise() { *l++ }

func badChangesItThroughAMethod(least level) lua.LGFunction {
	least.raise()
	return func(L *lua.LState) int {
		if least == 0 {
			L.Push(lua.LTrue)
		}
		return 1 // want return-too-high
	}
}

func badTestsAnInterface(fallback any) lua.LGFunction {
	return func(L *lua.LState) int {
		if fallback != 0 {
			L.Push(lua.LTrue)
		}
		return 1 // want return-too-high
	}
}

type shop struct{}

func (shop) badIsCalledThroughAConstraint(sold bool) lua.LGFunction {
	return func(L *lua.LState) int {
		if sold {
			L.Push(lua.LTrue)
		}
		return 1 // want return-too-high
	}
}

func unsold[S interface{ badIsCalledThroughAConstraint(bool) lua.LGFunction }](s S) lua.LGFunction {
	return s.badIsCalledThroughAConstraint(false)
}

func okCountGoesWithTheList(n int, values []lua.LValue) lua.LGFunction {
	return func(L *lua.LState) int { // is undecided
		if n == 0 {
			return 0
		}
		for _, value := range values {
			L.Push(value)
		}
		return n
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
	L.Register("k", badChangesItThroughAMethod(0))
	L.Register("l", badTestsAnInterface(0))
	L.Register("m", shop{}.badIsCalledThroughAConstraint(true))
	L.Register("n", unsold(shop{}))
	L.Register("o", okCountGoesWithTheList(0, nil))
	L.Register("p", okCountGoesWithTheList(1, []lua.LValue{lua.LTrue}))
}
