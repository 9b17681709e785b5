// A table or a map has each key once.
package onekey

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okHasLookedBefore(L *lua.LState) int { // is undecided
	row := L.CheckTable(1)
	if L.GetField(row, "name") == lua.LNil {
		return 0
	}
	row.ForEach(func(key, value lua.LValue) {
		if key == lua.LString("name") {
			L.Push(value)
		}
	})
	return 1
}

func okByText(L *lua.LState) int { // is undecided
	row := L.CheckTable(1)
	row.RawSetString("name", lua.LString("x"))
	row.ForEach(func(key, value lua.LValue) {
		if key.String() == "name" {
			L.Push(value)
		}
	})
	return 1
}

func okMakesUpForIt(L *lua.LState) int { // is undecided
	found := false
	L.CheckTable(1).ForEach(func(key, value lua.LValue) {
		if name, ok := key.(lua.LString); ok && name == "name" {
			L.Push(value)
			found = true
		}
	})
	if !found {
		L.Push(lua.LNil)
	}
	return 1
}

var sizes = map[string]int{"width": 4, "height": 3, "depth": 2}

func okTwoKeysOfAMap(L *lua.LState) int { // is undecided
	for name, size := range sizes {
		switch name {
		case "width", "height":
			L.Push(lua.LNumber(size))
		}
	}
	return 2
}

func badKeyMayBeMissing(L *lua.LState) int {
	L.CheckTable(1).ForEach(func(key, value lua.LValue) {
		if key == lua.LString("name") {
			L.Push(value)
		}
	})
	return 1 // want returns-argument
}

func badAllButOneKey(L *lua.LState) int {
	L.CheckTable(1).ForEach(func(key, value lua.LValue) {
		if key != lua.LString("name") {
			L.Push(value)
		}
	})
	return 1 // want return-too-low
}

func badManyKeysMatch(L *lua.LState) int {
	L.CheckTable(1).ForEach(func(key, value lua.LValue) {
		if !strings.HasPrefix(key.String(), "_") {
			L.Push(value)
		}
	})
	return 1 // want return-too-low
}

func badManyKeysHaveTheType(L *lua.LState) int {
	L.CheckTable(1).ForEach(func(key, value lua.LValue) {
		if key.Type() == lua.LTString {
			L.Push(value)
		}
	})
	return 1 // want return-too-low
}

func badValuesMayRepeat(L *lua.LState) int {
	L.CheckTable(1).ForEach(func(key, value lua.LValue) {
		if value == lua.LString("name") {
			L.Push(key)
		}
	})
	return 1 // want return-too-low
}
