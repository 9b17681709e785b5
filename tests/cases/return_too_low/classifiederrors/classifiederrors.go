package classifiederrors

import (
	"errors"
	"io/fs"
	"os"

	lua "github.com/yuin/gopher-lua"
)

func badIsCoversOneError(L *lua.LState) int {
	data, err := os.ReadFile(L.CheckString(1))
	if err == nil {
		L.Push(lua.LString(data))
	}
	if errors.Is(err, fs.ErrNotExist) {
		L.Push(lua.LString(""))
	}
	return 1 // want returns-argument
}

func badAsForgetsTheMessage(L *lua.LState) int {
	err := os.Remove(L.CheckString(1))
	if err == nil {
		L.Push(lua.LTrue)
		return 1
	}
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	var pathErr *fs.PathError
	if errors.As(err, &pathErr) {
		L.Push(lua.LString(pathErr.Op))
	}
	return 2 // want return-too-low
}

func badIsNotExist(L *lua.LState) int {
	_, err := os.Stat(L.CheckString(1))
	if os.IsNotExist(err) {
		L.Push(lua.LFalse)
	}
	L.Push(lua.LBool(err == nil))
	return 1 // want return-too-low
}
