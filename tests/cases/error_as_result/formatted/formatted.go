// The error is formatted, and its Error method is never named.
package formatted

import (
	"fmt"
	"os"

	lua "github.com/yuin/gopher-lua"
)

func badFormatsTheError(L *lua.LState) int {
	name, err := os.Hostname()
	if err != nil {
		L.Push(lua.LString(fmt.Sprintf("%v", err)))
		return 1 // want error-as-result
	}
	L.Push(lua.LString(name))
	return 1
}

func badKeepsTheTextInAVariable(L *lua.LState) int {
	folder, err := os.Getwd()
	if err != nil {
		message := fmt.Sprintf("no folder: %s", err)
		L.Push(lua.LString(message))
		return 1 // want error-as-result
	}
	L.Push(lua.LString(folder))
	return 1
}

func okGivesNilFirst(L *lua.LState) int {
	name, err := os.Hostname()
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(fmt.Sprintf("%v", err)))
		return 2
	}
	L.Push(lua.LString(name))
	return 1
}

func okDescribesEitherOutcome(L *lua.LState) int {
	name, err := os.Hostname()
	if L.OptBool(1, false) {
		L.Push(lua.LString(fmt.Sprintf("name=%s error=%v", name, err)))
		return 1
	}
	L.Push(lua.LString(name))
	return 1
}
