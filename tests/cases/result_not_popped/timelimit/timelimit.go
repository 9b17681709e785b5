// Package timelimit calls Lua in a goroutine, and waits for that.
package timelimit

import lua "github.com/yuin/gopher-lua"

type Popping struct{ vm *lua.LState }

func (p *Popping) wait(f lua.LValue) error {
	done := make(chan error)
	go func() { // caller is assumed
		done <- p.vm.CallByParam(lua.P{Fn: f, NRet: 1, Protect: true})
	}()
	return <-done
}

func (p *Popping) OkPopsAfterItsHelper(f lua.LValue) bool {
	if p.wait(f) != nil {
		return false
	}
	defer p.vm.Pop(1)
	return p.vm.ToBool(-1)
}

type Reading struct{ vm *lua.LState }

func (r *Reading) BadOnlyReads(f lua.LValue) bool {
	done := make(chan error)
	go func() {
		done <- r.vm.CallByParam(lua.P{Fn: f, NRet: 1, Protect: true}) // want result-not-popped
	}()
	return <-done == nil && r.vm.ToBool(-1)
}

type Closing struct{ vm *lua.LState }

func (c *Closing) BadClosesOnlyIfLate(f lua.LValue, late chan bool) bool {
	done := make(chan bool)
	go func() { // caller is undecided
		c.vm.CallByParam(lua.P{Fn: f, NRet: 1})
		done <- c.vm.ToBool(-1)
	}()
	select {
	case answer := <-done:
		return answer
	case <-late:
		c.vm.Close()
		return false
	}
}

func okWaitsInACallback(L *lua.LState) int { // is assumed
	done := make(chan error)
	go func() { // caller is discarded
		done <- L.CallByParam(lua.P{Fn: L.GetGlobal("ready"), NRet: 1, Protect: true})
	}()
	L.Push(lua.LBool(<-done == nil && L.ToBool(-1)))
	return 1
}
