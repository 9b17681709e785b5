package submatches

import (
	"regexp"

	lua "github.com/yuin/gopher-lua"
)

var version = regexp.MustCompile(`(\d+)\.(\d+)`)

func okTwoSubmatches(L *lua.LState) int { // is undecided
	groups := version.FindStringSubmatch(L.CheckString(1))
	if groups == nil {
		return 0
	}
	for _, group := range groups[1:] {
		L.Push(lua.LString(group))
	}
	return 2
}
