package sentinels

import (
	"io"

	"example.org/store"
	lua "github.com/yuin/gopher-lua"
)

func pushError(L *lua.LState, err error) {
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
	}
}

func okOfStandardLibrary(L *lua.LState) int {
	pushError(L, io.EOF)
	return 2
}

func okOutOfSight(L *lua.LState) int { // is undecided
	pushError(L, store.ErrMissing)
	return 2
}

func okContextIsDone(L *lua.LState) int {
	ctx := L.Context()
	<-ctx.Done()
	pushError(L, ctx.Err())
	return 2
}

func badContextMayBeLive(L *lua.LState) int {
	pushError(L, L.Context().Err())
	return 2 // want return-too-high
}

var failures = map[string]error{}

func lookUp(name string) error {
	for _, letter := range name {
		if letter == '.' {
			return failures[name]
		}
	}
	return nil
}

func badAfterAHelperThatGuesses(L *lua.LState) int {
	if err := lookUp(L.OptString(1, "")); err != nil {
		L.RaiseError("failed")
	}
	return 2 // want return-too-high
}
