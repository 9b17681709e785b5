// Package afteropening asks about a value once its call has succeeded, which says nothing of it.
package afteropening

import (
	"os"

	"example.org/archive"
	lua "github.com/yuin/gopher-lua"
)

func badSizeOnlyOfFiles(L *lua.LState) int {
	info, err := os.Lstat(L.CheckString(1))
	if err != nil {
		return 0
	}
	L.Push(lua.LString(info.Name()))
	if !info.IsDir() {
		L.Push(lua.LNumber(info.Size()))
	}
	return 2 // want return-too-high
}

func badOutOfSight(L *lua.LState) int {
	file, err := archive.Open(L.CheckString(1))
	if err != nil {
		return 0
	}
	L.Push(lua.LTrue)
	if file.IsSigned() {
		L.Push(lua.LTrue)
	}
	return 2 // want return-too-high
}

func okAsksOfTheSamePath(L *lua.LState) int { // is undecided
	path := L.CheckString(1)
	if !archive.Exists(path) {
		return 0
	}
	if archive.IsReadable(path) {
		L.Push(lua.LTrue)
	}
	return 1
}
