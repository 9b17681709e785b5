// Package akintests has a second test that makes up for the first, in another form.
package akintests

import (
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	lua "github.com/yuin/gopher-lua"
)

type Item struct{ Name string }

type App struct{ items map[string]*Item }

var things = map[string]*lua.LTable{}

func okDefaultNumberOrNoArgument(L *lua.LState) int { // is undecided
	n := L.OptInt(1, -1)
	if L.GetTop() == 0 {
		L.Push(lua.LTrue)
	}
	if n != -1 {
		L.Push(lua.LFalse)
	}
	return 1
}

func okDefaultTextOrNoArgument(L *lua.LState) int { // is undecided
	s := L.OptString(1, "")
	if L.GetTop() == 0 {
		L.Push(lua.LTrue)
	}
	if s != "" {
		L.Push(lua.LFalse)
	}
	return 1
}

func okKeyOrNil(L *lua.LState) int { // is undecided
	v, ok := things[L.CheckString(1)]
	if ok {
		L.Push(lua.LTrue)
	}
	if v == nil {
		L.Push(lua.LFalse)
	}
	return 1
}

func okValueOrNoKey(L *lua.LState) int { // is undecided
	v, ok := things[L.CheckString(1)]
	if v != nil {
		L.Push(lua.LTrue)
	}
	if !ok {
		L.Push(lua.LFalse)
	}
	return 1
}

func okEmptyOrFirstItem(L *lua.LState) int { // is undecided
	t := L.CheckTable(1)
	if t.Len() == 0 {
		L.Push(lua.LTrue)
	}
	if t.RawGetInt(1) != lua.LNil {
		L.Push(lua.LFalse)
	}
	return 1
}

func okFirstItemOrEmpty(L *lua.LState) int { // is undecided
	t := L.CheckTable(1)
	if t.RawGetInt(1) != lua.LNil {
		L.Push(lua.LTrue)
	}
	if t.Len() == 0 {
		L.Push(lua.LFalse)
	}
	return 1
}

func okRangeOrClass(L *lua.LState) int { // is undecided
	r := rune(L.CheckInt(1))
	if r >= '0' && r <= '9' {
		L.Push(lua.LTrue)
	}
	if !unicode.IsDigit(r) {
		L.Push(lua.LFalse)
	}
	return 1
}

func okPrefixOrFirstByte(L *lua.LState) int { // is undecided
	s := L.CheckString(1) + " "
	if strings.HasPrefix(s, "-") {
		L.Push(lua.LTrue)
	}
	if s[0] != '-' {
		L.Push(lua.LFalse)
	}
	return 1
}

func okFirstByteOrPrefix(L *lua.LState) int { // is undecided
	s := L.CheckString(1) + " "
	if s[0] != '-' {
		L.Push(lua.LTrue)
	}
	if strings.HasPrefix(s, "-") {
		L.Push(lua.LFalse)
	}
	return 1
}

func okZeroOrSquare(L *lua.LState) int { // is undecided
	n := L.CheckInt(1)
	if n == 0 {
		L.Push(lua.LTrue)
	}
	if n*n > 0 {
		L.Push(lua.LFalse)
	}
	return 1
}

func okNumberOrItsFloat(L *lua.LState) int { // is undecided
	n := L.CheckInt(1)
	if n > 0 {
		L.Push(lua.LTrue)
	}
	if float64(n) <= 0 {
		L.Push(lua.LFalse)
	}
	return 1
}

func okNumberOrItsMethod(L *lua.LState) int { // is undecided
	d := time.Duration(L.CheckInt64(1))
	if d > 0 {
		L.Push(lua.LTrue)
	}
	if d.Seconds() <= 0 {
		L.Push(lua.LFalse)
	}
	return 1
}

func okNilOrNoArgument(L *lua.LState) int { // is undecided
	v := L.Get(1)
	if L.GetTop() == 0 {
		L.Push(lua.LTrue)
	}
	if v != lua.LNil {
		L.Push(lua.LFalse)
	}
	return 1
}

func okCountIsSetFirst(L *lua.LState) int { // is undecided
	s := L.CheckString(1) + " "
	n := 1
	if strings.HasPrefix(s, "-") {
		n = 2
	}
	L.Push(lua.LString(s))
	if s[0] == '-' {
		L.Push(lua.LTrue)
	}
	return n
}

func okSameKeyTwice(L *lua.LState) int { // is undecided
	t, k := L.CheckTable(1), L.CheckString(2)
	if t.RawGetString(k) != lua.LNil {
		L.Push(t.RawGetString(k))
	}
	if t.RawGetString(k) == lua.LNil {
		L.Push(L.Get(3))
	}
	return 1
}

func badFirstTestSetsNoCount(L *lua.LState) int {
	name := L.CheckString(1)
	limit := 10
	if name == "" {
		limit = 20
	}
	if v, ok := os.LookupEnv(name); ok {
		L.Push(lua.LString(v[:limit]))
	}
	return 1 // want returns-argument
}

func badForgetsToReturn(L *lua.LState) int {
	s := L.CheckString(1)
	if s == "" {
		L.Push(lua.LNil)
		L.Push(lua.LString("empty"))
	}
	n, err := strconv.Atoi(s)
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2 // want return-too-low
	}
	L.Push(lua.LNumber(n))
	return 1
}

func (a *App) okKeyWasFound(L *lua.LState) int { // is undecided
	name := L.CheckString(1)
	if _, ok := a.items[name]; !ok {
		a.items[name] = &Item{Name: name}
	}
	if it := a.items[name]; it != nil {
		L.Push(lua.LString(it.Name))
	}
	return 1
}
