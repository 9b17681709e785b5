// States that are borrowed from a list or a channel, which nothing resets.
package main

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

type Host struct {
	idle  []*lua.LState
	ready chan *lua.LState
	vm    *lua.LState
}

func (h *Host) take() *lua.LState {
	if len(h.idle) > 0 {
		return h.idle[0]
	}
	L := lua.NewState()
	L.DoFile("rules.lua")
	L.SetTop(0)
	return L
}

func (h *Host) BadOnlyNewStatesAreReset() bool {
	L := h.take()
	L.CallByParam(lua.P{Fn: L.GetGlobal("allow"), NRet: 1}) // want result-not-popped
	return L.ToBool(-1)
}

func (h *Host) notify() {
	h.vm.CallByParam(lua.P{Fn: h.vm.GetGlobal("notify"), NRet: 1}) // want result-not-popped
}

func (h *Host) BadSkipsTheReset(busy bool) {
	h.notify()
	if busy {
		return
	}
	h.vm.SetTop(0)
}

func main() {
	h := &Host{ready: make(chan *lua.LState, 1)}
	h.ready <- lua.NewState()
	for range os.Args {
		L := <-h.ready
		L.CallByParam(lua.P{Fn: L.GetGlobal("tick"), NRet: 1}) // want result-not-popped
		h.ready <- L
	}
}
