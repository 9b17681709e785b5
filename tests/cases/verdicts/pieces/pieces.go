package pieces

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okOneOrTwo(L *lua.LState) int {
	pieces := strings.SplitN(L.CheckString(1), "=", 2)
	for _, piece := range pieces {
		L.Push(lua.LString(piece))
	}
	if len(pieces) == 1 {
		L.Push(lua.LNil)
	}
	return 2
}

func badOneOrTwo(L *lua.LState) int {
	for _, piece := range strings.SplitN(L.CheckString(1), "=", 2) {
		L.Push(lua.LString(piece))
	}
	return 2 // want return-too-high
}

func okEveryStateOfAThread(L *lua.LState) int { // is undecided
	state, _, _ := L.Resume(L.CheckThread(1), nil)
	switch state {
	case lua.ResumeOK, lua.ResumeYield:
		L.Push(lua.LTrue)
	case lua.ResumeError:
		L.Push(lua.LFalse)
	}
	return 1
}
