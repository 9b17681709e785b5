// Package askedtwice asks one question of a value in two ways, whose answers go together.
package askedtwice

import (
	"net/url"
	"os"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okFirstByteOrItsSlice(L *lua.LState) int { // is undecided
	s := L.CheckString(1) + " "
	if s[0] == '-' {
		L.Push(lua.LTrue)
	}
	if s[:1] != "-" {
		L.Push(lua.LFalse)
	}
	return 1
}

func fail(L *lua.LState, err error) int {
	L.Push(lua.LNil)
	L.Push(lua.LString(err.Error()))
	return 2
}

func okMethodOrField(L *lua.LState) int { // is undecided
	u, err := url.Parse(L.CheckString(1))
	if err != nil {
		return fail(L, err)
	}
	L.Push(lua.LString(u.Hostname()))
	if u.Port() != "" {
		L.Push(lua.LString(u.Port()))
	}
	if !strings.Contains(u.Host, ":") {
		return 1
	}
	return 2
}

func okContainsThenLoop(L *lua.LState) int { // is assumed
	want := L.CheckString(1)
	if !slices.Contains(os.Args, want) {
		return 0
	}
	for i, it := range os.Args {
		if it == want {
			L.Push(lua.LNumber(i))
			break
		}
	}
	return 1
}

func okContainsThenLoopThatReturns(L *lua.LState) int { // is assumed
	names := os.Environ()
	want := L.CheckString(1)
	if slices.ContainsFunc(names, func(name string) bool { return name == want }) {
		for _, name := range names {
			if name == want {
				L.Push(lua.LTrue)
				return 1
			}
		}
	} else {
		L.Push(lua.LFalse)
	}
	return 1
}

func badLoopOverAnotherList(L *lua.LState) int {
	want := L.CheckString(1)
	if !slices.Contains(os.Args, want) {
		return 0
	}
	for i, it := range os.Environ() {
		if it == want {
			L.Push(lua.LNumber(i))
			break
		}
	}
	return 1 // want returns-argument
}

func badLoopThatNeverStopsEarly(L *lua.LState) int {
	if !slices.Contains(os.Args, L.CheckString(1)) {
		return 0
	}
	for _, it := range os.Args {
		L.Push(lua.LString(it))
	}
	return 1 // want return-too-low
}

func badTwoFields(L *lua.LState) int {
	u, err := url.Parse(L.CheckString(1))
	if err != nil {
		return fail(L, err)
	}
	L.Push(lua.LString(u.Host))
	if u.Path != "" {
		L.Push(lua.LString(u.Path))
	}
	if !strings.Contains(u.Host, ":") {
		return 1 // want return-too-low
	}
	return 2 // want return-too-high
}
