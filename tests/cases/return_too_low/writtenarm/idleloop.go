package writtenarm

import lua "github.com/yuin/gopher-lua"

func noWarnings(yield func(string) bool) {}

// Nothing shows that the loop runs, so nothing shows that either arm does.
func okLoopNeverRuns(L *lua.LState) int { // is undecided
	for warning := range noWarnings {
		if L.ToBool(1) {
			L.Push(lua.LString(warning))
		} else {
			L.Push(lua.LTrue)
		}
	}
	return 0
}
