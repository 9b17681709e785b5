// Package wrappedstate gives a helper the state in a struct. The helper only hands it on.
package wrappedstate

import (
	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

type encoder interface{ encode(*lua.LState) }

type flag struct{}

func (flag) encode(L *lua.LState) { L.Push(lua.LTrue) }

type reply struct{ vm *lua.LState }

func (r reply) add(value encoder) { value.encode(r.vm) }

func (r reply) log() { luakit.Log(r.vm) }

func okReturnsWhatIsAdded(L *lua.LState) int {
	answer := reply{L}
	answer.add(flag{})
	return 1
}

func badForgetsWhatIsAdded(L *lua.LState) int {
	answer := reply{L}
	answer.add(flag{})
	return 0 // want return-too-low
}

func okHandsItOutOfSight(L *lua.LState) int { // is assumed
	reply{L}.log()
	return 0
}

func addFlag(L *lua.LState) { reply{L}.add(flag{}) }

func badForgetsWhatAHelperAdds(L *lua.LState) int {
	addFlag(L)
	return 0 // want return-too-low
}
