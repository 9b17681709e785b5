// Lock and Unlock belong to the mutex, which never sees the state.
package embeddedlock

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

type VM struct {
	*lua.LState
	sync.Mutex
}

func (v *VM) BadNeverPops() bool {
	v.Lock()
	defer v.Unlock()
	v.CallByParam(lua.P{Fn: v.GetGlobal("f"), NRet: 1}) // want result-not-popped
	return v.ToBool(-1)
}

func (v *VM) OkAsksForNothing() { // caller is balanced
	v.Lock()
	defer v.Unlock()
	v.CallByParam(lua.P{Fn: v.GetGlobal("f")})
}
