// Package changedlater has counts that change after they are first known.
package changedlater

import (
	"maps"

	lua "github.com/yuin/gopher-lua"
)

func bump(count *int) { *count++ }

func badHelperStoresThroughAPointer(L *lua.LState) int {
	count := new(int)
	bump(count)
	return *count // want return-too-high
}

type tally struct{ count int }

func (t *tally) reset() { *t = tally{} }

func badHelperReplacesAStruct(L *lua.LState) int {
	pushed := &tally{1}
	L.Push(lua.LTrue)
	pushed.reset()
	return pushed.count // want return-too-low
}

func badIteratorSeesALaterKey(L *lua.LState) int {
	names := map[string]bool{"a": true}
	keys := maps.Keys(names)
	names["b"] = true
	for key := range keys {
		L.Push(lua.LString(key))
	}
	return 1 // want return-too-low
}
