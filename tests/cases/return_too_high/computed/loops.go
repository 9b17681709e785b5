// Package computed covers counts that are not literals.
package computed

import (
	"encoding/json"
	"regexp"
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okPairs(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	for i, word := range words {
		L.Push(lua.LNumber(i))
		L.Push(lua.LString(word))
	}
	return 2 * len(words)
}

func badPairs(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	for i, word := range words {
		L.Push(lua.LNumber(i))
		L.Push(lua.LString(word))
	}
	return len(words) // want return-too-low
}

func okUnpack(L *lua.LState) int {
	list := L.CheckTable(1)
	n := list.Len()
	for i := 1; i <= n; i++ {
		L.Push(list.RawGetInt(i))
	}
	return n
}

func okUnpackAsksAgain(L *lua.LState) int {
	list := L.CheckTable(1)
	for i := 1; i <= list.Len(); i++ {
		L.Push(list.RawGetInt(i))
	}
	return list.Len()
}

func badUnpackStopsEarly(L *lua.LState) int {
	list := L.CheckTable(1)
	n := list.Len()
	for i := 1; i < n; i++ {
		L.Push(list.RawGetInt(i))
	}
	return n // want return-too-high
}

func badUnpackFromZero(L *lua.LState) int {
	list := L.CheckTable(1)
	n := list.Len()
	for i := 0; i <= n; i++ {
		L.Push(list.RawGetInt(i))
	}
	return n // want return-too-low
}

func okBackwards(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	for i := len(words) - 1; i >= 0; i-- {
		L.Push(lua.LString(words[i]))
	}
	return len(words)
}

func badBackwards(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	for i := len(words) - 1; i > 0; i-- {
		L.Push(lua.LString(words[i]))
	}
	return len(words) // want return-too-high
}

func okSlice(L *lua.LState) int {
	list, from, to := L.CheckTable(1), L.CheckInt(2), L.CheckInt(3)
	if from > to {
		return 0
	}
	for i := from; i <= to; i++ {
		L.Push(list.RawGetInt(i))
	}
	return to - from + 1
}

func okCaptures(L *lua.LState) int {
	groups := regexp.MustCompile(`(\w+)=(\w+)`).FindStringSubmatch(L.CheckString(1))
	if groups == nil {
		return 0
	}
	for _, group := range groups[1:] {
		L.Push(lua.LString(group))
	}
	return len(groups) - 1
}

func badCaptures(L *lua.LState) int {
	groups := regexp.MustCompile(`(\w+)=(\w+)`).FindStringSubmatch(L.CheckString(1))
	if len(groups) == 0 {
		return 0
	}
	for _, group := range groups[1:] {
		L.Push(lua.LString(group))
	}
	return len(groups) // want return-too-high
}

func okRangeOverInt(L *lua.LState) int {
	for i := range 4 {
		L.Push(lua.LNumber(i))
	}
	return 4
}

func badLiteral(L *lua.LState) int {
	for _, name := range []string{"red", "green", "blue", "alpha"} {
		L.Push(L.GetGlobal(name))
	}
	return 3 // want return-too-low
}

func okLengthChecked(L *lua.LState) int {
	parts := strings.Split(L.CheckString(1), ":")
	if len(parts) != 2 {
		L.ArgError(1, "host:port expected")
	}
	for _, part := range parts {
		L.Push(lua.LString(part))
	}
	return 2
}

func okBytes(L *lua.LState) int {
	data := []byte(L.CheckString(1))
	for _, b := range data {
		L.Push(lua.LNumber(b))
	}
	return len(data)
}

func okDrainsSlice(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	n := len(words)
	for len(words) > 0 {
		L.Push(lua.LString(words[0]))
		words = words[1:]
	}
	return n
}

func okPadded(L *lua.LState) int {
	parts := strings.SplitN(L.CheckString(1), ".", 3)
	for i := 0; i < 3; i++ {
		if i < len(parts) {
			L.Push(lua.LString(parts[i]))
		} else {
			L.Push(lua.LNil)
		}
	}
	return 3
}

func okCollectsFirst(L *lua.LState) int {
	values := []lua.LValue{lua.LTrue}
	if L.ToBool(1) {
		values = append(values, lua.LString("details"))
	}
	for _, value := range values {
		L.Push(value)
	}
	return len(values)
}

func badAppendsAfterwards(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	for _, word := range words {
		L.Push(lua.LString(word))
	}
	words = append(words, "end")
	return len(words) // want return-too-high
}

func okParallelSlices(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	sizes := make([]int, len(words))
	for i, word := range words {
		sizes[i] = len(word)
	}
	for _, size := range sizes {
		L.Push(lua.LNumber(size))
	}
	return len(words)
}

func okMappedByAppend(L *lua.LState) int {
	words := strings.Fields(L.CheckString(1))
	var values []lua.LValue
	for _, word := range words {
		values = append(values, lua.LString(word))
	}
	for _, value := range values {
		L.Push(value)
	}
	return len(words)
}

func okSortedKeys(L *lua.LState) int {
	var fields map[string]any
	_ = json.Unmarshal([]byte(L.CheckString(1)), &fields)
	keys := make([]string, 0, len(fields))
	for key := range fields {
		keys = append(keys, key)
	}
	sort.Strings(keys)
	for _, key := range keys {
		L.Push(lua.LString(key))
	}
	return len(fields)
}
