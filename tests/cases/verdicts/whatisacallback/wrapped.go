// Package whatisacallback covers what counts as a callback.
package whatisacallback

import (
	"time"

	lua "github.com/yuin/gopher-lua"
)

type account struct{ balance int }

func (a *account) okBalance(L *lua.LState) int {
	L.Push(lua.LNumber(a.balance))
	return 1
}

func badBalance(a *account, L *lua.LState) int {
	L.Push(lua.LNumber(a.balance))
	return 0 // want return-too-low
}

func withAccount(body func(*account, *lua.LState) int) lua.LGFunction {
	return func(L *lua.LState) int {
		return body(L.CheckUserData(1).Value.(*account), L)
	}
}

var accountMethods = map[string]lua.LGFunction{"funds": withAccount(badBalance)}

type call struct{ *lua.LState }

func embedded(body func(call) int) lua.LGFunction {
	return func(L *lua.LState) int { return body(call{L}) } // is assumed
}

var onCalls = map[string]lua.LGFunction{
	"ok": embedded(func(c call) int {
		c.Push(lua.LTrue)
		return 1
	}),
	"bad": embedded(func(c call) int {
		c.Push(lua.LTrue)
		return 0 // want return-too-low
	}),
}

func valued(body func(*lua.LState) lua.LValue) lua.LGFunction {
	return func(L *lua.LState) int {
		L.Push(body(L))
		return 1
	}
}

var first = valued(func(L *lua.LState) lua.LValue { return L.Get(1) })

func timed(next lua.LGFunction) lua.LGFunction {
	return func(L *lua.LState) int {
		start := time.Now()
		n := next(L)
		L.Push(lua.LNumber(time.Since(start)))
		return n + 1
	}
}

func badTimed(next lua.LGFunction) lua.LGFunction {
	return func(L *lua.LState) int {
		start := time.Now()
		n := next(L)
		L.Push(lua.LNumber(time.Since(start)))
		return n // want return-too-low
	}
}

func okTrue(L *lua.LState) int {
	L.Push(lua.LTrue)
	return 1
}

var measured = map[string]lua.LGFunction{"ok": timed(okTrue), "bad": badTimed(okTrue)}

func constants(values ...lua.LValue) lua.LGFunction {
	return func(L *lua.LState) int {
		for _, value := range values {
			L.Push(value)
		}
		return len(values)
	}
}

var origin = constants(lua.LNumber(0), lua.LNumber(0))
