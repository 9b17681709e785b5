// Package twoforms tests one value in two forms, or tests what its author knows.
package twoforms

import (
	"bytes"
	"container/list"
	"fmt"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"
)

func okClassesOfARune(L *lua.LState) int { // is undecided
	r := rune(L.CheckInt(1))
	if unicode.IsDigit(r) {
		L.Push(lua.LString("digit"))
	}
	if unicode.IsLetter(r) {
		L.Push(lua.LString("letter"))
	}
	if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
		L.Push(lua.LString("other"))
	}
	return 1
}

func okBufferIsNotEmpty(L *lua.LState) int { // is undecided
	var b bytes.Buffer
	b.WriteString("x")
	if b.Len() > 0 {
		L.Push(lua.LString(b.String()))
	}
	return 1
}

func okListIsNotEmpty(L *lua.LState) int { // is undecided
	l := list.New()
	l.PushBack(1)
	if l.Len() > 0 {
		L.Push(lua.LTrue)
	}
	return 1
}

func okTextIsNotEmpty(L *lua.LState) int { // is undecided
	var b strings.Builder
	b.WriteString("x")
	if b.String() != "" {
		L.Push(lua.LString(b.String()))
	}
	return 1
}

func okConstantOperands(L *lua.LState) int { // is undecided
	if strings.HasPrefix("abc", "a") {
		L.Push(lua.LTrue)
	}
	return 1
}

func okTruthAndConstants(L *lua.LState) int {
	v := L.Get(1)
	if lua.LVAsBool(v) {
		L.Push(lua.LTrue)
	}
	if v == lua.LNil || v == lua.LFalse {
		L.Push(lua.LFalse)
	}
	return 1
}

func okToBoolAndConstants(L *lua.LState) int {
	if L.ToBool(1) {
		L.Push(lua.LTrue)
	}
	if v := L.Get(1); v == lua.LNil || v == lua.LFalse {
		L.Push(lua.LFalse)
	}
	return 1
}

func okTwoRemainders(L *lua.LState) int { // is undecided
	n := L.CheckInt(1)
	if n%4 == 0 {
		L.Push(lua.LTrue)
	}
	if n%4 == 2 {
		L.Push(lua.LTrue)
	}
	if n%2 != 0 {
		L.Push(lua.LFalse)
	}
	return 1
}

func okEvenOrOdd(L *lua.LState) int { // is undecided
	n := L.CheckInt(1)
	if n%2 == 0 {
		L.Push(lua.LTrue)
	}
	if n&1 == 1 {
		L.Push(lua.LFalse)
	}
	return 1
}

func badOnlyIfEven(L *lua.LState) int {
	n := L.CheckInt(1)
	if n%2 == 0 {
		L.Push(lua.LTrue)
	}
	return 1 // want returns-argument
}

func badBuilderMayBeEmpty(L *lua.LState) int {
	var b strings.Builder
	b.WriteString(L.CheckString(1))
	if b.Len() > 0 {
		L.Push(lua.LString(b.String()))
	}
	return 1 // want returns-argument
}

func okToTableAndType(L *lua.LState) int {
	if L.GetTop() == 0 {
		L.Push(lua.LNil)
		return 1
	}
	v := L.Get(1)
	if t := L.ToTable(1); t != nil {
		L.Push(t)
	}
	if v.Type() != lua.LTTable {
		L.Push(lua.LNil)
	}
	return 1
}

func okFormattedIntoABuilder(L *lua.LState) int { // is undecided
	var b strings.Builder
	fmt.Fprintf(&b, "x=%d", 1)
	if b.Len() > 0 {
		L.Push(lua.LString(b.String()))
	}
	return 1
}

func badLoopMayWriteNothing(L *lua.LState) int {
	var b strings.Builder
	for i := 1; i <= L.GetTop(); i++ {
		b.WriteString(",")
	}
	if b.Len() > 0 {
		L.Push(lua.LString(b.String()))
	}
	return 1 // want return-too-high
}

func badOnlyIfFalse(L *lua.LState) int {
	if lua.LVIsFalse(L.Get(1)) {
		L.Push(lua.LTrue)
	}
	return 1 // want return-too-high
}

func badSeparateBits(L *lua.LState) int {
	f := L.CheckInt(1)
	if f&1 != 0 {
		return 0
	}
	if f&2 != 0 {
		L.Push(lua.LTrue)
	}
	return 1 // want returns-argument
}

func okFirstRune(L *lua.LState) int {
	s := L.CheckString(1)
	if s == "" {
		return 0
	}
	for _, r := range s {
		L.Push(lua.LNumber(r))
		break
	}
	return 1
}

func okConvertibleAndType(L *lua.LState) int {
	v := L.Get(1)
	if lua.LVCanConvToString(v) {
		L.Push(v)
	}
	if v.Type() != lua.LTString && v.Type() != lua.LTNumber {
		L.Push(lua.LNil)
	}
	return 1
}
