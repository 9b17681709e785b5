package errorwrapper

import (
	"errors"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Too long to be followed, if it were not for the error that it takes and gives.
func describe(err error) error {
	text := strings.TrimSpace(err.Error())
	if strings.HasPrefix(text, "<string>") {
		return errors.New(strings.TrimPrefix(text, "<string>"))
	}
	if strings.Contains(text, "stack traceback") {
		return fmt.Errorf("script: %s", strings.ToLower(strings.Split(text, "\n")[0]))
	}
	if strings.HasSuffix(text, "canceled") {
		return fmt.Errorf("stopped: %w", err)
	}
	return err
}

func call(L *lua.LState, f lua.LValue) error {
	if err := L.CallByParam(lua.P{Fn: f, NRet: 1, Protect: true}); err != nil {
		return describe(err)
	}
	return nil
}

func OkPopsOnlyAfterSuccess(L *lua.LState, f lua.LValue) error { // caller is balanced
	if err := call(L, f); err != nil {
		return err
	}
	L.Pop(1)
	return nil
}
