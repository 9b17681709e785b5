// What the analysis does not model exactly is unknown. It is never taken for something like it.
package language

import lua "github.com/yuin/gopher-lua"

func okEscapes(L *lua.LState) int {
	for _, code := range []byte("\t\n") {
		L.Push(lua.LNumber(code))
	}
	return 2
}

func badRunesCountedAsBytes(L *lua.LState) int { // is undecided
	text := L.CheckString(1)
	for _, code := range []rune(text) {
		L.Push(lua.LNumber(code))
	}
	return len(text) // miss return-too-high
}

func refusal() (lua.LValue, lua.LValue) { return lua.LNil, lua.LString("no") }

func give(L *lua.LState) func(...lua.LValue) {
	return func(values ...lua.LValue) {
		for _, value := range values {
			L.Push(value)
		}
	}
}

type reply struct{ L *lua.LState }

func (r reply) with(values ...lua.LValue) { give(r.L)(values...) }

func okTwoResultsAsArguments(L *lua.LState) int {
	reply{L}.with(refusal())
	return 2
}

func badTwoResultsAsArguments(L *lua.LState) int {
	reply{L}.with(refusal())
	return 1 // want return-too-low
}

func okEmptyIsNotNil(L *lua.LState) int {
	if names := []string{}; names != nil {
		L.Push(lua.LTrue)
	}
	return 1
}

func corners(yield func(int) bool) { _ = yield(0) && yield(1) }

func okRangeOverFunction(L *lua.LState) int { // is undecided
	for corner := range corners {
		L.Push(lua.LNumber(corner))
	}
	return 2
}

func okAliasedMap(L *lua.LState) int {
	seen := map[int]bool{1: true}
	same := seen
	same[2] = true
	for key := range seen {
		L.Push(lua.LNumber(key))
	}
	return 2
}

// The loop does not change the condition, so every turn goes the same way.
func badSameWayEveryTurn(L *lua.LState) int {
	rows, wide, n := make([]int, L.CheckInt(1)), L.ToBool(2), 0
	for range rows {
		if wide {
			L.Push(lua.LTrue)
			L.Push(lua.LFalse)
		}
	}
	for range rows {
		if wide {
			n++
		}
	}
	return n // want return-too-low
}
