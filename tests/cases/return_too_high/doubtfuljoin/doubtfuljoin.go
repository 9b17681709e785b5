// Package doubtfuljoin has a path that may be impossible, with the same stack as a sure one.
package doubtfuljoin

import lua "github.com/yuin/gopher-lua"

func once(yield func(int) bool) { yield(0) }

func okLoopAlwaysRunsOnce(L *lua.LState) int { // is undecided
	isListed := L.ToBool(1)
	if isListed {
		for item := range once {
			L.Push(lua.LNumber(item))
		}
	}
	if !isListed {
		L.Push(lua.LNil)
	}
	return 1
}
