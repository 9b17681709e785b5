// Package ownticks has functions that set a timer to run them again.
package ownticks

import (
	"time"

	lua "github.com/yuin/gopher-lua"
)

func BadKeepsEachResult(fn lua.LValue) {
	L := lua.NewState()
	var tick func()
	tick = func() {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
		if L.ToBool(-1) {
			time.AfterFunc(time.Second, tick)
		}
	}
	tick()
}

func OkPopsEachResult(fn lua.LValue) {
	L := lua.NewState()
	var tick func()
	tick = func() {
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		defer L.Pop(1)
		if L.ToBool(-1) {
			time.AfterFunc(time.Second, tick)
		}
	}
	tick()
}
