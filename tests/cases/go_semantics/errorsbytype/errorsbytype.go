package errorsbytype

import (
	"errors"
	"io/fs"
	"os"

	lua "github.com/yuin/gopher-lua"
)

// Nil is no kind of error, so at most one of the first two branches runs.
func okIsImpliesAnError(L *lua.LState) int {
	data, e := os.ReadFile(L.CheckString(1))
	if e == nil {
		L.Push(lua.LString(data))
	}
	if errors.Is(e, fs.ErrNotExist) {
		L.Push(lua.LString(""))
	} else if e != nil {
		L.Push(lua.LNil)
	}
	return 1
}

func okAsImpliesAnError(L *lua.LState) int {
	e := os.Remove(L.CheckString(1))
	if e == nil {
		L.Push(lua.LTrue)
	} else {
		L.Push(lua.LNil)
		L.Push(lua.LString(e.Error()))
	}
	var pathErr *fs.PathError
	if errors.As(e, &pathErr) {
		L.Push(lua.LString(pathErr.Op))
		return 3
	}
	if e != nil {
		return 2
	}
	return 1
}

func okIsNotExist(L *lua.LState) int {
	info, e := os.Stat(L.CheckString(1))
	if e == nil {
		L.Push(lua.LNumber(info.Size()))
	}
	if os.IsNotExist(e) {
		return 0
	}
	if e != nil {
		L.RaiseError("stat: %v", e)
	}
	return 1
}
