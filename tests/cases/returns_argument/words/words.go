// A text has a word unless it is all spaces.
package words

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okTrimsTheText(L *lua.LState) int {
	text := strings.TrimSpace(L.CheckString(1))
	if text == "" {
		return 0
	}
	for word := range strings.FieldsSeq(text) {
		L.Push(lua.LString(word))
		break
	}
	return 1
}

func okTrimsACopy(L *lua.LState) int {
	text := L.CheckString(1)
	if len(strings.TrimSpace(text)) == 0 {
		return 0
	}
	for _, word := range strings.Fields(text) {
		L.Push(lua.LString(word))
		break
	}
	return 1
}

func badMayBeAllSpaces(L *lua.LState) int {
	text := L.CheckString(1)
	if text == "" {
		return 0
	}
	for word := range strings.FieldsSeq(text) {
		L.Push(lua.LString(word))
		break
	}
	return 1 // want returns-argument
}

func badTrimsAnotherText(L *lua.LState) int {
	if strings.TrimSpace(L.CheckString(2)) == "" {
		return 0
	}
	for _, word := range strings.Fields(L.CheckString(1)) {
		L.Push(lua.LString(word))
		break
	}
	return 1 // want returns-argument
}
