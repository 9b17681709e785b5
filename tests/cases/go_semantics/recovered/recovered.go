// Package recovered recovers from panics that it does not ask for.
package recovered

import (
	"fmt"
	"log"

	lua "github.com/yuin/gopher-lua"
)

func badAssertionAfterAPush(L *lua.LState) int { // is assumed
	defer func() { recover() }()
	L.Push(lua.LTrue)
	s := L.CheckUserData(1).Value.(string)
	L.Push(lua.LString(s))
	return 2
}

func badHandlerAddsToTheCount(L *lua.LState) (n int) { // is assumed
	defer func() {
		if r := recover(); r != nil {
			L.Push(lua.LNil)
			L.Push(lua.LString(fmt.Sprint(r)))
			n += 2
		}
	}()
	n = 1
	s := L.CheckUserData(1).Value.(string)
	L.Push(lua.LString(s))
	return n
}

func badCountSetBeforeACheck(L *lua.LState) (n int) { // is assumed
	defer func() { recover() }()
	n = 1
	L.Push(lua.LString(L.CheckString(1)))
	return
}

func okPushesLast(L *lua.LState) (n int) {
	defer func() {
		if r := recover(); r != nil {
			L.Push(lua.LNil)
			L.Push(lua.LString(fmt.Sprint(r)))
			n = 2
		}
	}()
	s := L.CheckUserData(1).Value.(string)
	L.Push(lua.LString(s))
	return 1
}

type H struct{ L *lua.LState }

func (h *H) BadAssertsBeforeItPops(fn lua.LValue) (s string) { // caller is assumed
	defer func() {
		if r := recover(); r != nil {
			log.Print(r)
		}
	}()
	if err := h.L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}); err != nil {
		return ""
	}
	s = string(h.L.Get(-1).(lua.LString))
	h.L.Pop(1)
	return s
}

func (h *H) OkPopsBeforeItAsserts(fn lua.LValue) (s string) { // caller is balanced
	defer func() {
		if r := recover(); r != nil {
			log.Print(r)
		}
	}()
	if err := h.L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}); err != nil {
		return ""
	}
	v := h.L.Get(-1)
	h.L.Pop(1)
	return string(v.(lua.LString))
}

func (h *H) OkTestsTheType(fn lua.LValue) (s string) { // caller is balanced
	defer func() {
		if r := recover(); r != nil {
			log.Print(r)
		}
	}()
	if err := h.L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}); err != nil {
		return ""
	}
	if v := h.L.Get(-1); v.Type() == lua.LTString {
		s = string(v.(lua.LString))
	}
	h.L.Pop(1)
	return s
}

func badIndexOutOfRange(L *lua.LState) (n int) { // is assumed
	defer func() { recover() }()
	xs := L.CheckString(1)
	L.Push(lua.LTrue)
	n = 2
	L.Push(lua.LNumber(xs[3]))
	return
}

func one(v any) string { return v.(string) }

func badHelperMayPanic(L *lua.LState) (n int) { // is assumed
	defer func() { recover() }()
	v := L.CheckUserData(1).Value
	n = 1
	L.Push(lua.LString(one(v)))
	return
}

func okCountsEachPush(L *lua.LState) (n int) {
	defer func() { recover() }()
	s := L.CheckString(1)
	L.Push(lua.LString(s))
	n++
	L.Push(lua.LString(s[2:]))
	n++
	return
}

func okHandlerRaises(L *lua.LState) int {
	defer func() {
		if r := recover(); r != nil {
			L.RaiseError("%v", r)
		}
	}()
	L.Push(lua.LTrue)
	L.Push(lua.LString(one(L.CheckUserData(1).Value)))
	return 2
}
