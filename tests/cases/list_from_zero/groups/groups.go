// Package groups copies the matches of a regular expression.
package groups

import (
	"regexp"

	lua "github.com/yuin/gopher-lua"
)

var date = regexp.MustCompile(`(\d+)-(\d+)`)

func okWholeMatchAtZero(L *lua.LState) int {
	list := L.NewTable()
	groups := date.FindStringSubmatch(L.CheckString(1))
	for i, text := range groups {
		list.RawSetInt(i, lua.LString(text))
	}
	L.Push(list)
	return 1
}

func badFirstMatchAtZero(L *lua.LState) int {
	list := L.NewTable()
	for i, text := range date.FindAllString(L.CheckString(1), -1) {
		list.RawSetInt(i, lua.LString(text)) // want list-from-zero
	}
	L.Push(list)
	return 1
}
