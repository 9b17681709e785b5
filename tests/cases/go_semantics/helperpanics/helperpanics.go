// Package helperpanics recovers from a panic in a helper.
package helperpanics

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

type S struct {
	L     *lua.LState
	items []string
}

func mustParse(s string) int {
	n, err := strconv.Atoi(s)
	if err != nil {
		panic(err)
	}
	return n
}

func pushNumber(L *lua.LState, s string) {
	n, err := strconv.Atoi(s)
	if err != nil {
		panic(err)
	}
	L.Push(lua.LNumber(n))
}

func pushPair(L *lua.LState, s string) {
	L.Push(lua.LString(s))
	if s == "" {
		L.RaiseError("empty")
	}
	L.Push(lua.LTrue)
}

func badHelperRaisesAfterAPush(L *lua.LState) (n int) { // is assumed
	defer func() {
		if r := recover(); r != nil {
			L.Push(lua.LNil)
			n = 1
		}
	}()
	pushPair(L, L.ToString(1))
	return 2
}

func callAndRead(L *lua.LState) string { // caller is balanced
	if err := L.CallByParam(lua.P{Fn: L.GetGlobal("f"), NRet: 1, Protect: true}); err != nil {
		return ""
	}
	s := string(L.Get(-1).(lua.LString))
	L.Pop(1)
	return s
}

func BadAssertionSkipsThePop(L *lua.LState) (s string, err error) { // caller is assumed
	defer func() {
		if recover() != nil {
			err = errors.New("bad")
		}
	}()
	return callAndRead(L), nil
}

func callAndCheck(L *lua.LState) string { // caller is balanced
	if err := L.CallByParam(lua.P{Fn: L.GetGlobal("f"), NRet: 1, Protect: true}); err != nil {
		return ""
	}
	s, ok := L.Get(-1).(lua.LString)
	if !ok {
		panic("no string")
	}
	L.Pop(1)
	return string(s)
}

func BadPanicSkipsThePop(L *lua.LState) (s string, err error) { // caller is assumed
	defer func() {
		if recover() != nil {
			err = errors.New("bad")
		}
	}()
	return callAndCheck(L), nil
}

func badLiteralPanicsAfterAPush(L *lua.LState) int { // is assumed
	if err := safely(func() {
		L.Push(lua.LTrue)
		L.Push(lua.LNumber(mustParse(L.ToString(1))))
	}); err != nil {
		L.Push(lua.LNil)
		return 1
	}
	return 2
}

func BadLiteralSkipsThePop(L *lua.LState) error { // caller is assumed
	return safely(func() {
		L.CallByParam(lua.P{Fn: L.GetGlobal("f"), NRet: 1})
		fmt.Println(L.CheckString(-1))
		L.Pop(1)
	})
}

func OkRestoresTheTop(L *lua.LState) (s string, err error) {
	top := L.GetTop()
	defer L.SetTop(top)
	defer func() {
		if recover() != nil {
			err = errors.New("bad")
		}
	}()
	return callAndCheck(L), nil
}

func callAndDefer(L *lua.LState) string { // caller is balanced
	L.CallByParam(lua.P{Fn: L.GetGlobal("f"), NRet: 1})
	defer L.Pop(1)
	return string(L.Get(-1).(lua.LString))
}

func OkHelperDefersThePop(L *lua.LState) (s string, err error) {
	defer func() {
		if recover() != nil {
			err = errors.New("bad")
		}
	}()
	return callAndDefer(L), nil
}

func okHelperPushesLast(L *lua.LState) (n int) {
	defer func() {
		if r := recover(); r != nil {
			L.Push(lua.LNil)
			L.Push(lua.LString(fmt.Sprint(r)))
			n = 2
		}
	}()
	pushNumber(L, L.ToString(1))
	return 1
}

func okLiteralPushesLast(L *lua.LState) int {
	if err := safely(func() { pushNumber(L, L.ToString(1)) }); err != nil {
		L.Push(lua.LNil)
	}
	return 1
}

func recoverTo(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("%v", r)
	}
}

func (s *S) name() string { // caller is balanced
	if s.L.CallByParam(lua.P{Fn: s.L.GetGlobal("name"), NRet: 1, Protect: true}) != nil {
		return ""
	}
	n := s.L.CheckString(-1)
	s.L.Pop(1)
	return n
}

func (s *S) title() string { return strings.ToUpper(s.name()) }

func (s *S) BadTwoCallsDown() (t string, err error) { // caller is assumed
	defer recoverTo(&err)
	return s.title(), nil
}

func safely(f func()) (err error) {
	defer recoverTo(&err)
	f()
	return nil
}

func (s *S) BadHelperInALiteral() (t string, err error) { // caller is assumed
	err = safely(func() { t = s.name() })
	return
}

func (s *S) OkLiteralRestoresTheTop() (err error) {
	return safely(func() {
		top := s.L.GetTop()
		defer s.L.SetTop(top)
		s.name()
	})
}

func (s *S) OkLiteralDefersThePop() (t string, err error) { // caller is balanced
	err = safely(func() {
		if s.L.CallByParam(lua.P{Fn: s.L.GetGlobal("name"), NRet: 1, Protect: true}) != nil {
			return
		}
		defer s.L.Pop(1)
		t = s.L.CheckString(-1)
	})
	return
}

func (s *S) OkTestsTheError() (t string, err error) { // caller is balanced
	if err = safely(func() { s.L.CallByParam(lua.P{Fn: s.L.GetGlobal("name"), NRet: 1}) }); err != nil {
		return
	}
	t = s.L.ToString(-1)
	s.L.Pop(1)
	return
}

func (s *S) BadIgnoresTheError() (t string) { // caller is faulty
	safely(func() { fmt.Println(s.items[0]); s.L.CallByParam(lua.P{Fn: s.L.GetGlobal("name"), NRet: 1}) })
	t = s.L.ToString(-1)
	s.L.Pop(1) // want pop-underflow
	return
}
