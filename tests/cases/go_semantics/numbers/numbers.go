// Package numbers covers counts that come from arrays, built-ins, pointers and sizes.
package numbers

import (
	"container/list"
	"os"

	lua "github.com/yuin/gopher-lua"
)

const channels = 4

type colour [channels]uint8

func okArrayLength(L *lua.LState) int {
	c := L.CheckUserData(1).Value.(colour)
	for _, channel := range c {
		L.Push(lua.LNumber(channel))
	}
	return 4
}

func badArrayLength(L *lua.LState) int {
	c := L.CheckUserData(1).Value.(colour)
	for _, channel := range c {
		L.Push(lua.LNumber(channel))
	}
	return 3 // want return-too-low
}

type body struct{ position [3]float64 }

func (b *body) okLengthOfArrayField(L *lua.LState) int {
	L.Push(lua.LNumber(b.position[0]))
	L.Push(lua.LNumber(b.position[1]))
	L.Push(lua.LNumber(b.position[2]))
	return len(b.position)
}

func (b *body) badLengthOfArrayField(L *lua.LState) int {
	L.Push(lua.LNumber(b.position[0]))
	L.Push(lua.LNumber(b.position[1]))
	return len(b.position) // want return-too-high
}

func okMin(L *lua.LState) int {
	entries := os.Environ()
	for i := 0; i < min(len(entries), 10); i++ {
		L.Push(lua.LString(entries[i]))
	}
	return min(len(entries), 10)
}

func okMinInAVariable(L *lua.LState) int {
	entries := os.Environ()
	n := min(len(entries), 10)
	for i := range n {
		L.Push(lua.LString(entries[i]))
	}
	return n
}

func badMinIgnored(L *lua.LState) int {
	entries := os.Environ()
	n := min(len(entries), 10)
	for i := range n {
		L.Push(lua.LString(entries[i]))
	}
	return len(entries) // want return-too-high
}

func okMax(L *lua.LState) int {
	times := L.CheckInt(1)
	for i := 0; i < times; i++ {
		L.Push(lua.LTrue)
	}
	return max(times, 0)
}

func badMaxOfOne(L *lua.LState) int {
	entries := os.Environ()
	for _, entry := range entries {
		L.Push(lua.LString(entry))
	}
	return max(len(entries), 1) // want return-too-high
}

func okSameFloatTwice(L *lua.LState) int {
	ratio := L.CheckNumber(1)
	L.Push(ratio)
	if ratio > 0.5 {
		L.Push(lua.LString("high"))
	}
	if ratio > 0.5 {
		return 2
	}
	return 1
}

func okOppositeFloatTests(L *lua.LState) int {
	ratio := float64(L.CheckInt(1)) / 100
	if ratio < 0.25 {
		L.Push(lua.LString("low"))
	}
	if ratio >= 0.25 {
		L.Push(lua.LString("high"))
	}
	return 1
}

func badFloatBranch(L *lua.LState) int {
	ratio := L.CheckNumber(1)
	L.Push(ratio)
	if ratio > 0.5 {
		L.Push(lua.LString("high"))
	}
	return 1 // want return-too-low
}

type settings struct{ limit *int }

// A pointer that is not nil may still point at zero.
func (s *settings) badPointerToZero(L *lua.LState) int {
	L.Push(lua.LTrue)
	if s.limit != nil && *s.limit == 0 {
		L.Push(lua.LString("unlimited"))
	}
	return 1 // want return-too-low
}

func okCallsInALoop(L *lua.LState) int {
	pair, n := L.CheckFunction(1), 0
	for range L.CheckInt(2) {
		L.Push(pair)
		L.Call(0, 2)
		n += 2
	}
	return n
}

func badCallsInALoop(L *lua.LState) int {
	pair, n := L.CheckFunction(1), 0
	for range L.CheckInt(2) {
		L.Push(pair)
		L.Call(0, 2)
		n++
	}
	return n // want return-too-low
}

var queue = list.New()

func okSizeAskedTwice(L *lua.LState) int { // is undecided
	if queue.Len() > 0 {
		L.Push(queue.Front().Value.(lua.LValue))
	}
	if queue.Len() == 0 {
		return 0
	}
	return 1
}

func okPairsOfArguments(L *lua.LState) int {
	pairs := L.GetTop() / 2
	for i := range pairs {
		L.Push(L.Get(2*i + 1))
	}
	return pairs
}

func okEvenOrOdd(L *lua.LState) int {
	switch L.GetTop() % 2 {
	case 0:
		L.Push(lua.LString("even"))
	case 1:
		L.Push(lua.LString("odd"))
	}
	return 1
}

func okFlagEndsTheLoop(L *lua.LState) int {
	found := false
	for !found {
		if _, err := os.Stat(L.CheckString(1)); err == nil {
			L.Push(lua.LTrue)
			found = true
		}
	}
	return 1
}

func badFlagEndsTheLoop(L *lua.LState) int {
	found := false
	for !found {
		if _, err := os.Stat(L.CheckString(1)); err == nil {
			L.Push(lua.LTrue)
			found = true
		}
	}
	return 2 // want return-too-high
}

func badCounterMissesABranch(L *lua.LState) int {
	n := 0
	if L.ToBool(1) {
		L.Push(lua.LString("read"))
		n++
	}
	if L.ToBool(2) {
		L.Push(lua.LString("write"))
	}
	if L.ToBool(3) {
		L.Push(lua.LString("execute"))
		n++
	}
	return n // want return-too-low
}

type cursor struct{ remaining int }

func (c *cursor) advance() { c.remaining-- }

func (c *cursor) okFieldChangedByAMethod(L *lua.LState) int {
	if c.remaining == 0 {
		return 0
	}
	L.Push(lua.LNumber(c.remaining))
	c.advance()
	if c.remaining == 0 {
		L.Push(lua.LString("last"))
		return 2
	}
	return 1
}

func (c *cursor) badFieldChangedByAMethod(L *lua.LState) int {
	if c.remaining == 0 {
		return 0
	}
	L.Push(lua.LNumber(c.remaining))
	c.advance()
	if c.remaining == 0 {
		L.Push(lua.LString("last"))
	}
	return 1 // want return-too-low
}

func (s *settings) okPointeeTestedTwice(L *lua.LState) int {
	if *s.limit > 0 {
		L.Push(lua.LNumber(*s.limit))
	}
	if *s.limit <= 0 {
		return 0
	}
	return 1
}

func (s *settings) okPointeeIsTheCount(L *lua.LState) int {
	*s.limit = 0
	L.Push(lua.LTrue)
	*s.limit++
	return *s.limit
}

func (s *settings) badPointeeIsTheCount(L *lua.LState) int {
	*s.limit = 0
	L.Push(lua.LTrue)
	L.Push(lua.LFalse)
	*s.limit++
	return *s.limit // want return-too-low
}
