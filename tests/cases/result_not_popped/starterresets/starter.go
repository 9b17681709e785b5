// Package starterresets waits for a goroutine, and then clears the stack or does not.
package starterresets

import lua "github.com/yuin/gopher-lua"

type Host struct{ L, spare *lua.LState }

func (h *Host) OkRestoresTheTop(done chan bool) {
	L := h.L
	defer L.SetTop(L.GetTop())
	go func() { // caller is assumed
		L.CallByParam(lua.P{Fn: L.GetGlobal("ready"), NRet: 1})
		done <- L.ToBool(-1)
	}()
	<-done
}

func (h *Host) BadResetsAnotherState(done chan bool) {
	L := h.L
	defer h.spare.SetTop(0)
	go func() {
		L.CallByParam(lua.P{Fn: L.GetGlobal("ready"), NRet: 1}) // want result-not-popped
		done <- L.ToBool(-1)
	}()
	<-done
}

func BadWorksInALoop(events []string, done chan bool) {
	L := lua.NewState()
	go func() {
		defer close(done)
		for range events {
			L.CallByParam(lua.P{Fn: L.GetGlobal("handle"), NRet: 1}) // want result-not-popped
		}
	}()
	<-done
}
