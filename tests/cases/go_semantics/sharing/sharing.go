package sharing

import lua "github.com/yuin/gopher-lua"

func badWritesThroughASlice(L *lua.LState) int { // is undecided
	counts := [2]int{1, 1}
	view := counts[:]
	view[0] = 2
	L.Push(lua.LTrue)
	return counts[0]
}

func badReceivesItsOwnState(L *lua.LState) int { // is undecided
	states := make(chan *lua.LState, 1)
	states <- L
	(<-states).Push(lua.LTrue)
	return 0
}
