// Paths through one statement share what it makes. Two runs of it on one path do not.
package parallelpaths

import (
	"fmt"
	"os"

	"example.org/feed"
	lua "github.com/yuin/gopher-lua"
)

func pushResults(L *lua.LState, fn lua.LValue) int {
	base := L.GetTop()
	L.Push(fn)
	L.Call(0, lua.MultRet)
	return L.GetTop() - base
}

func badOneCountForTwoCalls(L *lua.LState) int { // is undecided
	n := pushResults(L, L.CheckFunction(1))
	pushResults(L, L.CheckFunction(2))
	return 2 * n
}

func badOneLengthForTwoTurns(L *lua.LState) int { // is undecided
	n := 0
	for _, separator := range []lua.LValue{lua.LString(","), lua.LString(";")} {
		items := feed.Next(separator)
		for range items {
			L.Push(lua.LTrue)
		}
		n = len(items)
	}
	return 2 * n
}

type Host struct {
	L *lua.LState
}

func level(name string) int {
	switch os.Getenv(name) {
	case "debug":
		return 1
	case "info":
		return 2
	case "warn":
		return 3
	case "error":
		return 4
	}
	return 0
}

func (h *Host) finish(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%v", r)
	}
	h.L.Pop(1)
}

// Each of these has far more ways to its return than are kept apart for the deferred call.
func (h *Host) OkPopsOnEveryWay() (a, b, c int, err error) { // caller is balanced
	if err = h.L.CallByParam(lua.P{Fn: h.L.GetGlobal("f"), NRet: 1, Protect: true}); err != nil {
		return
	}
	defer h.finish(&err)
	return level("A"), level("B"), level("C"), nil
}

func (h *Host) BadPopsOneOfTwo() (a, b, c int, err error) { // caller is faulty
	if err = h.L.CallByParam(lua.P{Fn: h.L.GetGlobal("f"), NRet: 2, Protect: true}); err != nil { // want result-not-popped
		return
	}
	defer h.finish(&err)
	return level("A"), level("B"), level("C"), nil
}

func okCountsSurviveTheCrowd(L *lua.LState) (n int) {
	defer func() { L.Push(lua.LNumber(n)); n++ }()
	if L.ToBool(1) {
		L.Push(lua.LTrue)
		n++
	}
	return n + 0*level("A") + 0*level("B") + 0*level("C")
}
