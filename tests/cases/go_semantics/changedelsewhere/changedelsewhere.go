// Package changedelsewhere has counts that other code changes. None of them may be called balanced.
package changedelsewhere

import (
	"encoding/json"
	"sort"

	lua "github.com/yuin/gopher-lua"
)

type tally struct {
	count int
	names []string
}

func (t *tally) bump()            { t.count++ }
func (t *tally) bumpAtExit()      { defer func() { t.count = 2 }() }
func (t *tally) clear()           { t.names = t.names[:0] }
func (t *tally) load(text string) { json.Unmarshal([]byte(text), t) }

type holder struct{ inner *tally }

func (h holder) bump() { h.inner.count++ }

func changedThroughAnInterface(L *lua.LState) int {
	t := &tally{1, []string{"a"}}
	L.Push(lua.LTrue)
	var counter interface{ bump() } = t
	counter.bump()
	return t.count // want return-too-high
}

func changedThroughAMethodValue(L *lua.LState) int {
	t := &tally{1, []string{"a"}}
	L.Push(lua.LTrue)
	bump := t.bump
	bump()
	return t.count // want return-too-high
}

func changedInAGoroutine(L *lua.LState) int { // is undecided
	t := &tally{1, []string{"a"}}
	L.Push(lua.LTrue)
	go t.bump()
	return t.count
}

func changedInALiteralThatIsHandedOn(L *lua.LState) int { // is undecided
	t := &tally{1, []string{"a"}}
	L.Push(lua.LTrue)
	sort.Search(3, func(int) bool { t.count++; return true })
	return t.count
}

func changedInADeferredLiteral(L *lua.LState) int { // is undecided
	t := &tally{1, []string{"a"}}
	L.Push(lua.LTrue)
	t.bumpAtExit()
	return t.count
}

func changedByCodeOutOfSight(L *lua.LState) int { // is undecided
	t := &tally{1, []string{"a"}}
	L.Push(lua.LTrue)
	t.load(L.CheckString(1))
	return t.count
}

func changedInACopyOfItsHolder(L *lua.LState) int {
	t := &tally{1, []string{"a"}}
	L.Push(lua.LTrue)
	holder{t}.bump()
	return t.count // want return-too-high
}

func changedThroughAList(L *lua.LState) int { // is undecided
	t := &tally{1, []string{"a"}}
	L.Push(lua.LTrue)
	for _, each := range append([]*tally(nil), t) {
		each.count = 2
	}
	return t.count
}

func changedInAListThatIsCut(L *lua.LState) int {
	t := &tally{1, []string{"a"}}
	L.Push(lua.LTrue)
	t.clear()
	return len(t.names) // want return-too-low
}
