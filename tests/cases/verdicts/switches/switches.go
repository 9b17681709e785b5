// Package switches covers switches with no default, which may or may not name every value.
package switches

import (
	"os"
	"reflect"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

func okBothBooleans(L *lua.LState) int {
	switch L.CheckBool(1) {
	case true:
		L.Push(lua.LString("on"))
	case false:
		L.Push(lua.LString("off"))
	}
	return 1
}

func okCheckedOption(L *lua.LState) int {
	switch L.CheckOption(1, []string{"pid", "uid"}) {
	case 0:
		L.Push(lua.LNumber(os.Getpid()))
	case 1:
		L.Push(lua.LNumber(os.Getuid()))
	}
	return 1
}

func okValidatedEarlier(L *lua.LState) int { // is undecided
	field := L.CheckString(1)
	if !slices.Contains([]string{"pid", "uid"}, field) {
		L.ArgError(1, "unknown field")
	}
	switch field {
	case "pid":
		L.Push(lua.LNumber(os.Getpid()))
	case "uid":
		L.Push(lua.LNumber(os.Getuid()))
	}
	return 1
}

var fields = map[string]bool{"pid": true, "uid": true}

func okLookedUpEarlier(L *lua.LState) int { // is undecided
	field := L.CheckString(1)
	if !fields[field] {
		return 0
	}
	switch field {
	case "pid":
		L.Push(lua.LNumber(os.Getpid()))
	case "uid":
		L.Push(lua.LNumber(os.Getuid()))
	}
	return 1
}

func badNeverValidated(L *lua.LState) int {
	switch L.CheckString(1) {
	case "pid":
		L.Push(lua.LNumber(os.Getpid()))
	case "uid":
		L.Push(lua.LNumber(os.Getuid()))
	}
	return 1 // want returns-argument
}

func okConstantsOutOfSight(L *lua.LState) int { // is undecided
	switch reflect.TypeOf(L.CheckUserData(1).Value).ChanDir() {
	case reflect.RecvDir:
		L.Push(lua.LString("in"))
	case reflect.SendDir:
		L.Push(lua.LString("out"))
	case reflect.BothDir:
		L.Push(lua.LString("both"))
	}
	return 1
}

func badTwoOfNineTypes(L *lua.LState) int {
	switch L.Get(1).Type() {
	case lua.LTString:
		L.Push(lua.LString("text"))
	case lua.LTNumber:
		L.Push(lua.LString("number"))
	}
	return 1 // want return-too-high
}

type shape interface{ isShape() }

type circle struct{ radius float64 }

type square struct{ side float64 }

func (circle) isShape() {}

func (square) isShape() {}

type sprite struct{ outline shape }

func (s *sprite) okEveryImplementation(L *lua.LState) int { // is undecided
	switch outline := s.outline.(type) {
	case circle:
		L.Push(lua.LNumber(2 * outline.radius))
	case square:
		L.Push(lua.LNumber(outline.side))
	}
	return 1
}

func (s *sprite) badInsideACase(L *lua.LState) int {
	switch outline := s.outline.(type) {
	case circle:
		L.Push(lua.LNumber(2 * outline.radius))
	case square:
		L.Push(lua.LNumber(outline.side))
		L.Push(lua.LNumber(2 * outline.side))
	}
	return 1 // want return-too-low
}
