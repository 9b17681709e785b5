package results

import (
	"fmt"
	"os"
	"strconv"

	lua "github.com/yuin/gopher-lua"
)

func badSameAsSuccess(L *lua.LState) int {
	name, err := os.Hostname()
	if err != nil {
		L.Push(lua.LString("no name: " + err.Error()))
		return 1 // want error-as-result
	}
	L.Push(lua.LString(name))
	return 1
}

func okPassesOnFaultyHelper(L *lua.LState) int { return badSameAsSuccess(L) }

func badOneReturnForBoth(L *lua.LState) int {
	if folder, err := os.Getwd(); err != nil {
		L.Push(lua.LString(err.Error()))
	} else {
		L.Push(lua.LString(folder))
	}
	return 1 // want error-as-result
}

func complain(L *lua.LState, err error) int {
	L.Push(lua.LString(fmt.Sprintf("failed: %s", err.Error())))
	return 1
}

func badThroughHelper(L *lua.LState) int {
	folder, err := os.UserHomeDir()
	if err != nil {
		return complain(L, err) // want error-as-result
	}
	L.Push(lua.LString(folder))
	return 1
}

func badUnlikeItsOtherFailure(L *lua.LState) int {
	if L.GetTop() == 0 {
		L.Push(lua.LNil)
		L.Push(lua.LString("nothing to parse"))
		return 2
	}
	number, err := strconv.Atoi(L.CheckString(1))
	if err != nil {
		L.Push(lua.LString(err.Error()))
		return 1 // want error-as-result
	}
	L.Push(lua.LNumber(number))
	return 1
}

// The type tells, and this package has no custom of giving nil first.
func okNumberOrText(L *lua.LState) int {
	number, err := strconv.Atoi(L.CheckString(1))
	if err != nil {
		return complain(L, err)
	}
	L.Push(lua.LNumber(number))
	return 1
}

func okErrorOrNil(L *lua.LState) int {
	if L.GetTop() == 0 {
		L.Push(lua.LString(fmt.Sprintf("%d arguments", L.GetTop())))
	} else if err := os.Chdir(L.CheckString(1)); err != nil {
		L.Push(lua.LString(err.Error()))
	} else {
		L.Push(lua.LNil)
	}
	return 1
}

func okErrorOrEmptyText(L *lua.LState) int {
	if err := os.Chdir(L.CheckString(1)); err != nil {
		return complain(L, err)
	}
	L.Push(lua.LString(""))
	return 1
}

func okErrorAlwaysFirst(L *lua.LState) int {
	folder, err := os.Getwd()
	if err != nil {
		L.Push(lua.LString(err.Error()))
		L.Push(lua.LNil)
		return 2
	}
	L.Push(lua.LNil)
	L.Push(lua.LString(folder))
	return 2
}

func okFlagTells(L *lua.LState) int {
	folder, err := os.Getwd()
	if err != nil {
		L.Push(lua.LString(err.Error()))
		L.Push(lua.LFalse)
		return 2
	}
	L.Push(lua.LString(folder))
	L.Push(lua.LTrue)
	return 2
}

func Install(L *lua.LState) { L.Register("hostname", badSameAsSuccess) }
