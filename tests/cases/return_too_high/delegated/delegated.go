// Package delegated covers functions whose count a callback returns for them.
package delegated

import (
	"errors"
	"os"

	lua "github.com/yuin/gopher-lua"
)

func raising(body func(*lua.LState) (int, error)) lua.LGFunction {
	return func(L *lua.LState) int {
		n, err := body(L)
		if err != nil {
			L.RaiseError("%v", err)
		}
		return n
	}
}

// Adapt is a wrapper that is out of sight.
var Adapt func(func(*lua.LState) (int, error)) lua.LGFunction

var exports = map[string]lua.LGFunction{
	"getwd":    raising(okCountAndError),
	"hostname": raising(okCountBesideAnError),
	"named":    raising(okNamedResults),
}

func install(L *lua.LState) {
	L.Register("lookup", Adapt(badCountAndError))
	L.Register("home", Adapt(badCountWithNoError))
}

func okCountAndError(L *lua.LState) (int, error) {
	dir, err := os.Getwd()
	if err != nil {
		return 0, err
	}
	L.Push(lua.LString(dir))
	return 1, nil
}

// The wrapper raises the error, so the count beside it never reaches the VM.
func okCountBesideAnError(L *lua.LState) (int, error) {
	host, err := os.Hostname()
	if err != nil {
		return -1, err
	}
	L.Push(lua.LString(host))
	if host == "" {
		return 0, errors.New("no name")
	}
	return 1, nil
}

func okNamedResults(L *lua.LState) (n int, err error) {
	dir, err := os.UserCacheDir()
	if err != nil {
		return
	}
	L.Push(lua.LString(dir))
	n++
	return
}

func badCountAndError(L *lua.LState) (int, error) {
	value, found := os.LookupEnv(L.CheckString(1))
	L.Push(lua.LString(value))
	L.Push(lua.LBool(found))
	return 1, nil // want return-too-low
}

func badCountWithNoError(L *lua.LState) (int, error) {
	dir, err := os.UserHomeDir()
	L.Push(lua.LString(dir))
	return 2, err // want return-too-high
}

func report(L *lua.LState, err error) int {
	os.Stderr.WriteString(L.Where(1) + err.Error())
	return 1 // want return-too-high
}

func badHelperPushesNothing(L *lua.LState) int {
	if err := os.Chdir("/"); err != nil {
		return report(L, err)
	}
	L.Push(lua.LTrue)
	return 1
}

func firstIndex(L *lua.LState, isMethod bool) int {
	if isMethod && L.GetTop() > 0 {
		return 2
	}
	return 1
}

func okHelperGivesAnIndex(L *lua.LState) int {
	L.Push(L.Get(firstIndex(L, true)))
	return 1
}

func dup(L *lua.LState, index int) { L.Push(L.Get(index)) }

func okHelperTakesIndexFromTop(L *lua.LState) int {
	L.Push(L.NewTable())
	dup(L, -1)
	return 2
}

// Go calls it for its value, which is no count.
func okCalledForItsValue(L *lua.LState, fn lua.LValue) (int, error) {
	L.Push(fn)
	if err := L.PCall(0, 1, nil); err != nil {
		return 0, err
	}
	defer L.Pop(1)
	return L.ToInt(-1), nil
}

type door struct{ isOpen bool }

func withDoor(body func(*lua.LState, *door) int) lua.LGFunction {
	return func(L *lua.LState) int {
		n := body(L, L.CheckUserData(1).Value.(*door))
		return n
	}
}

func okPushesNothing(L *lua.LState, d *door) int {
	d.isOpen = L.CheckBool(2)
	return 0
}

func badPushesNothing(L *lua.LState, d *door) int {
	d.isOpen = !d.isOpen
	return 2 // want return-too-high
}

var doorMethods = map[string]lua.LGFunction{
	"set":    withDoor(okPushesNothing),
	"toggle": withDoor(badPushesNothing),
}
