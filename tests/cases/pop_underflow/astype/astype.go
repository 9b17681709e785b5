// Package astype edits an error before it tests it.
package astype

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

func run(L *lua.LState, fn lua.LValue) error {
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	if failure, ok := errors.AsType[*lua.ApiError](err); ok {
		failure.StackTrace = ""
		err = failure
	}
	return err
}

func OkPopsAfterSuccess(L *lua.LState, fn lua.LValue) error { // caller is balanced
	if err := run(L, fn); err != nil {
		return err
	}
	L.Pop(1)
	return nil
}

func BadPopsTwoAfterSuccess(L *lua.LState, fn lua.LValue) error {
	if err := run(L, fn); err != nil {
		return err
	}
	L.Pop(2) // want pop-underflow
	return nil
}
