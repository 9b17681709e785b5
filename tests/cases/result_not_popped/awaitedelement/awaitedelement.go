// Package awaitedelement resets a state in a map after it has waited for a goroutine.
package awaitedelement

import lua "github.com/yuin/gopher-lua"

type Host struct{ vms map[string]*lua.LState }

func (h *Host) ask() { // caller is assumed
	h.vms["main"].CallByParam(lua.P{Fn: h.vms["main"].GetGlobal("pair"), NRet: 2})
	println(h.vms["main"].ToString(-1))
	h.vms["main"].Pop(1)
}

func (h *Host) OkRestoresTheTop() {
	defer h.vms["main"].SetTop(h.vms["main"].GetTop())
	done := make(chan bool)
	go func() {
		defer close(done)
		h.ask()
	}()
	<-done
}
