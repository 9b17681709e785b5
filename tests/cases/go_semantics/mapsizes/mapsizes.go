// The size of a map is followed where it is known whether a key is there.
package mapsizes

import lua "github.com/yuin/gopher-lua"

type Inbox struct{ mail, seen map[string]string }

func (in *Inbox) badCountsAfterClear(L *lua.LState) int {
	for _, text := range in.mail {
		L.Push(lua.LString(text))
	}
	clear(in.mail)
	return len(in.mail) // want return-too-low
}

func (in *Inbox) okCountsBeforeItDrains(L *lua.LState) int {
	n := len(in.mail)
	for key, text := range in.mail {
		L.Push(lua.LString(text))
		delete(in.mail, key)
	}
	return n
}

func (in *Inbox) okCountsWhatIsGone(L *lua.LState) int {
	before := len(in.mail)
	for key, text := range in.mail {
		if text != "" {
			L.Push(lua.LString(text))
			delete(in.mail, key)
		}
	}
	return before - len(in.mail)
}

func (in *Inbox) badCountsASecondDelete(L *lua.LState) int { // is undecided
	before := len(in.mail)
	for key, text := range in.mail {
		L.Push(lua.LString(key))
		L.Push(lua.LString(text))
		delete(in.mail, key)
		delete(in.mail, key)
	}
	return before - len(in.mail)
}

func (in *Inbox) badKeyOfAnotherMap(L *lua.LState) int { // is undecided
	before := len(in.seen)
	for key := range in.mail {
		L.Push(lua.LString(key))
		delete(in.seen, key)
	}
	return before - len(in.seen)
}

func badKeyThatIsAlreadyThere(L *lua.LState) int {
	names := map[string]bool{"a": true}
	names["a"] = false
	for name := range names {
		L.Push(lua.LString(name))
	}
	return 2 // want return-too-high
}

func badLuaMayFillItAgain(L *lua.LState) int { // is undecided
	seen := map[string]bool{}
	mark := L.NewFunction(func(L *lua.LState) int { seen[L.CheckString(1)] = true; return 0 })
	clear(seen)
	L.CallByParam(lua.P{Fn: L.CheckFunction(1)}, mark)
	for name := range seen {
		L.Push(lua.LString(name))
	}
	return 0
}
