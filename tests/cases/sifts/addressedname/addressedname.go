// Package addressedname has a count with the name of a field that holds a state.
package addressedname

import (
	lua "github.com/yuin/gopher-lua"
)

type host struct{ N *lua.LState }

func badChangedThroughAList(L *lua.LState) int { // is undecided
	N := 1
	pointers := []*int{&N}
	L.Push(lua.LTrue)
	for _, p := range pointers {
		*p = 2
	}
	return N
}
