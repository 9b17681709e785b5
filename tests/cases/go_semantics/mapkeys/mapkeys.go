// Package mapkeys tests maps for keys that their literals show.
package mapkeys

import lua "github.com/yuin/gopher-lua"

var defaults = map[string]int{"depth": 3}

func okKeyIsInTheLiteral(L *lua.LState) int {
	limits := map[string]int{"depth": 3}
	if depth, ok := limits["depth"]; ok {
		L.Push(lua.LNumber(depth))
	}
	if width, ok := limits["width"]; ok {
		L.Push(lua.LNumber(width))
	}
	return 1
}

func okKeyIsInAPackageLiteral(L *lua.LState) int { // is undecided
	if depth, ok := defaults["depth"]; ok {
		L.Push(lua.LNumber(depth))
	}
	return 1
}

func okKeyIsAddedLater(L *lua.LState) int {
	limits := map[string]int{"depth": 3}
	limits["width"] = 80
	if width, ok := limits["width"]; ok {
		L.Push(lua.LNumber(width))
	}
	return 1
}

func okAnotherKeyIsDeleted(L *lua.LState) int { // is undecided
	limits := map[string]int{"depth": 3, "width": 80}
	delete(limits, "width")
	if depth, ok := limits["depth"]; ok {
		L.Push(lua.LNumber(depth))
	}
	return 1
}

func badKeyIsNotInTheLiteral(L *lua.LState) int {
	limits := map[string]int{"depth": 3}
	if width, ok := limits["width"]; ok {
		L.Push(lua.LNumber(width))
	}
	return 1 // want return-too-high
}

func badScriptChoosesTheKey(L *lua.LState) int {
	if limit, ok := defaults[L.ToString(1)]; ok {
		L.Push(lua.LNumber(limit))
	}
	return 1 // want return-too-high
}
