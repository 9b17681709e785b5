// Package oncevalue gets its states from functions that give the same one every time.
package oncevalue

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

func create() *lua.LState { return lua.NewState() }

var (
	shared  = sync.OnceValue(func() *lua.LState { return lua.NewState() })
	checked = sync.OnceValues(func() (*lua.LState, error) { return lua.NewState(), nil })
	swept   = sync.OnceValue(func() *lua.LState { return lua.NewState() })
)

func BadNeverPops(f lua.LValue) bool {
	L := shared()
	L.CallByParam(lua.P{Fn: f, NRet: 1}) // want result-not-popped
	return L.ToBool(-1)
}

func BadWithAnError(f lua.LValue) bool {
	L, err := checked()
	if err != nil {
		return false
	}
	L.CallByParam(lua.P{Fn: f, NRet: 1}) // want result-not-popped
	return L.ToBool(-1)
}

func OkPops(f lua.LValue) bool { // caller is balanced
	L := shared()
	L.CallByParam(lua.P{Fn: f, NRet: 1})
	defer L.Pop(1)
	return L.ToBool(-1)
}

func OkAsksForTheStateTwice(f lua.LValue) { // caller is undecided
	shared().CallByParam(lua.P{Fn: f, NRet: 1})
	shared().Pop(1)
}

func leave(f lua.LValue) { // caller is undecided
	shared().CallByParam(lua.P{Fn: f, NRet: 1})
}

func OkPopsAfterItsHelper(f lua.LValue) {
	leave(f)
	shared().Pop(1)
}

func OkOthersReset(f lua.LValue) bool { // caller is assumed
	L := swept()
	L.CallByParam(lua.P{Fn: f, NRet: 1})
	return L.ToBool(-1)
}

func Sweep() { swept().SetTop(0) }

func OkMadeForThisRun(f lua.LValue) bool { // caller is assumed
	own := sync.OnceValue(func() *lua.LState { return lua.NewState() })
	L := own()
	L.CallByParam(lua.P{Fn: f, NRet: 1})
	return L.ToBool(-1)
}

type Host struct{ lazy, any func() *lua.LState }

func NewHost(any func() *lua.LState) *Host { return &Host{sync.OnceValue(create), any} }

func (h *Host) BadInAField(f lua.LValue) bool {
	L := h.lazy()
	L.CallByParam(lua.P{Fn: f, NRet: 1}) // miss result-not-popped
	return L.ToBool(-1)
}

func (h *Host) OkMayGetANewOne(f lua.LValue) bool { // caller is assumed
	L := h.any()
	L.CallByParam(lua.P{Fn: f, NRet: 1})
	return L.ToBool(-1)
}

var named = sync.OnceValue(create)

func BadCallsByTheStack(f lua.LValue) bool {
	L := named()
	L.Push(f)
	L.Call(0, 1) // want result-not-popped
	return L.ToBool(-1)
}

func OkCallsByTheStack(f lua.LValue) bool { // caller is balanced
	L := named()
	L.Push(f)
	L.Call(0, 1)
	defer L.Pop(1)
	return L.ToBool(-1)
}

type queue struct{}

func (queue) Push(lua.LValue) {}
func (queue) Call(int, int)   {}

var jobs = sync.OnceValue(func() queue { return queue{} })

func OkIsNoState(f lua.LValue) {
	jobs().Push(f)
	jobs().Call(0, 1)
}
