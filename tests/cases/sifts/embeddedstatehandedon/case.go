// An embedded state is handed to code out of sight.
package embeddedstatehandedon

import (
	"example.org/ext"
	lua "github.com/yuin/gopher-lua"
)

type VM struct {
	*lua.LState
}

func (v *VM) handsOnBeforeThePop() { // caller is assumed
	v.Push(v.GetGlobal("f"))
	v.Call(0, 1)
	ext.Do(v.LState)
	v.Pop(1)
}

func (v VM) pushAndHandOn() {
	v.Push(lua.LNil)
	ext.Do(v.LState)
}

func handsOnInAHelper(L *lua.LState) int { // is assumed
	VM{L}.pushAndHandOn()
	return 1
}
