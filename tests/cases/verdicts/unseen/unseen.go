// Package unseen covers code out of sight, which may push.
package unseen

import (
	"io"
	"os"

	lua "github.com/yuin/gopher-lua"
)

var Plugin func(*lua.LState)

var Handler lua.LGFunction

func okAgreesWithNoPush(L *lua.LState) int { // is assumed
	Plugin(L)
	L.Push(lua.LTrue)
	return 1
}

func okMayPushTheRest(L *lua.LState) int { // is undecided
	L.Push(lua.LTrue)
	Plugin(L)
	return 2
}

func badCertainSurplus(L *lua.LState) int {
	Plugin(L)
	L.Push(lua.LNil)
	L.Push(lua.LString("refused"))
	return 1 // want return-too-low
}

func badBeforeUnseenCode(L *lua.LState) int {
	if L.GetTop() == 0 {
		return 1 // want return-too-high
	}
	Plugin(L)
	return 1
}

func okDelegatesOutOfSight(L *lua.LState) int { // is assumed
	return Handler(L)
}

var Fail func(*lua.LState, error)

// Fail may raise, or push.
func okUnseenMayRaise(L *lua.LState) int { // is undecided
	if dir, err := os.Getwd(); err != nil {
		Fail(L, err)
	} else {
		L.Push(lua.LString(dir))
	}
	return 1
}

var Retry func(func() error) error

func okRetriedClosure(L *lua.LState) int { // is undecided
	err := Retry(func() error {
		dir, err := os.Getwd()
		if err == nil {
			L.Push(lua.LString(dir))
		}
		return err
	})
	if err != nil {
		return 0
	}
	return 1
}

func okCountFromData(L *lua.LState) int { // is undecided
	for _, entry := range os.Environ() {
		L.Push(lua.LString(entry))
	}
	return len(os.Args)
}

func okUnseenConstant(L *lua.LState) int { // is undecided
	L.Push(lua.LTrue)
	return io.SeekCurrent
}
