// Package asdata gives the text of an error where that is the value.
package asdata

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

type task struct {
	title string
	err   error
}

func okFieldOfItsArgument(L *lua.LState) int {
	t := L.CheckUserData(1).Value.(*task)
	if t.err != nil {
		L.Push(lua.LString(t.err.Error()))
		return 1
	}
	L.Push(lua.LString(t.title))
	return 1
}

func okDescribes(L *lua.LState) int {
	dir, err := os.Getwd()
	if err != nil {
		L.Push(lua.LString(err.Error()))
		return 1
	}
	L.Push(lua.LString(dir))
	return 1
}

func badReads(L *lua.LState) int {
	target, err := os.Readlink(L.CheckUserData(1).Value.(*task).title)
	if err != nil {
		L.Push(lua.LString(err.Error()))
		return 1 // want error-as-result
	}
	L.Push(lua.LString(target))
	return 1
}

func Open(L *lua.LState) {
	meta := L.NewTypeMetatable("task")
	L.SetField(meta, "__tostring", L.NewFunction(okDescribes))
	L.SetField(meta, "__call", L.NewFunction(badReads))
}
