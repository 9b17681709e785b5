// Package guards covers reads and pops that GetTop has shown to be safe.
package guards

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

func OkPopsWhatIsThere(L *lua.LState, fn lua.LValue) error {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	if L.GetTop() > 0 {
		L.Pop(1)
	}
	return err
}

func BadGuardIsTooWeak(L *lua.LState, fn lua.LValue) {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	if L.GetTop() > 0 {
		L.Pop(2) // want pop-underflow
	}
}

func OkReadsWhatIsThere(L *lua.LState, fn lua.LValue) (lua.LValue, error) {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	if L.GetTop() == 0 {
		return lua.LNil, err
	}
	result := L.Get(-1)
	L.Pop(1)
	return result, err
}

func OkSanityCheck(L *lua.LState, fn lua.LValue) (bool, error) { // caller is undecided
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	if L.GetTop() != 1 {
		return false, errors.New("the stack is corrupt")
	}
	defer L.Pop(1)
	return L.ToBool(-1), nil
}

func BadSanityCheckAndNoPop(L *lua.LState, fn lua.LValue) (bool, error) {
	L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
	if L.GetTop() != 1 {
		return false, errors.New("the stack is corrupt")
	}
	return L.ToBool(-1), nil
}

func OkComparesWithTheBase(L *lua.LState, fn lua.LValue) lua.LValue {
	base := L.GetTop()
	_ = L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	if L.GetTop() == base {
		return lua.LNil
	}
	defer L.Pop(1)
	return L.Get(-1)
}

func OkDrains(L *lua.LState, fn lua.LValue) (results []lua.LValue) {
	_ = L.CallByParam(lua.P{Fn: fn, NRet: 2, Protect: true})
	for L.GetTop() > 0 {
		results = append(results, L.Get(-1))
		L.Pop(1)
	}
	return results
}

func OkDefersAPopEachTurn(L *lua.LState, voters []lua.LValue) (votes int) { // caller is undecided
	for _, voter := range voters {
		L.CallByParam(lua.P{Fn: voter, NRet: 1})
		defer L.Pop(1)
		votes += L.ToInt(-1)
	}
	return votes
}
