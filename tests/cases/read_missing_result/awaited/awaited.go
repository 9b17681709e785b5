// Package awaited calls Lua in a goroutine, waits for it, and then takes the results.
package awaited

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

func BadAsksForNothing(f lua.LValue, late chan bool) bool {
	L := lua.NewState()
	defer L.Close()
	done := make(chan error, 1)
	go func() { // caller is faulty
		done <- L.CallByParam(lua.P{Fn: f, Protect: true})
	}()
	select {
	case err := <-done:
		return err == nil && L.ToBool(-1) // want read-missing-result
	case <-late:
		return false
	}
}

func OkAsksForOne(f lua.LValue) bool {
	L := lua.NewState()
	defer L.Close()
	done := make(chan error)
	go func() { // caller is discarded
		done <- L.CallByParam(lua.P{Fn: f, NRet: 1, Protect: true})
	}()
	return <-done == nil && L.ToBool(-1)
}

type Host struct{ vm, spare *lua.LState }

func (h *Host) BadPopsTwoOfOne(f lua.LValue) {
	var group sync.WaitGroup
	group.Go(func() { h.vm.CallByParam(lua.P{Fn: f, NRet: 1}) })
	group.Wait()
	h.vm.Pop(2) // want pop-underflow
}

func (h *Host) OkReadsWhatItPushed(f lua.LValue) bool {
	h.vm.Push(lua.LTrue)
	defer h.vm.Pop(1)
	done := make(chan error)
	go func() { done <- h.vm.CallByParam(lua.P{Fn: f}) }() // caller is balanced
	return <-done == nil && h.vm.ToBool(-1)
}

func (h *Host) OkReadsAnotherState(f lua.LValue) bool {
	done := make(chan error)
	go func() { done <- h.vm.CallByParam(lua.P{Fn: f}) }() // caller is balanced
	return <-done == nil && h.spare.ToBool(-1)
}

func (h *Host) OkReadsOnlyIfThere(f lua.LValue) bool {
	done := make(chan error)
	go func() { done <- h.vm.CallByParam(lua.P{Fn: f}) }() // caller is balanced
	return <-done == nil && h.vm.GetTop() > 0 && h.vm.ToBool(-1)
}

func (h *Host) OkReadsBeforeThePop(f lua.LValue, turn chan bool) bool {
	go func() { // caller is undecided
		h.vm.CallByParam(lua.P{Fn: f, NRet: 1})
		turn <- true
		<-turn
		h.vm.Pop(1)
	}()
	<-turn
	defer close(turn)
	return h.vm.ToBool(-1)
}

func OkSecondGoroutineAsks(setUp, f lua.LValue) bool {
	L := lua.NewState()
	done := make(chan error)
	go func() { done <- L.CallByParam(lua.P{Fn: setUp}) }() // caller is undecided
	<-done
	go func() { done <- L.CallByParam(lua.P{Fn: f, NRet: 1}) }()
	return <-done == nil && L.ToBool(-1)
}

func ask(L *lua.LState, f lua.LValue) {
	done := make(chan error)
	go func(L *lua.LState) { done <- L.CallByParam(lua.P{Fn: f, NRet: 1}) }(L)
	<-done
}

func OkHelperStartsAnother(setUp, f lua.LValue) bool {
	L := lua.NewState()
	done := make(chan error)
	go func() { done <- L.CallByParam(lua.P{Fn: setUp}) }() // caller is undecided
	<-done
	ask(L, f)
	return L.ToBool(-1)
}

func (h *Host) tell(f lua.LValue) error {
	done := make(chan error)
	go func() { done <- h.vm.CallByParam(lua.P{Fn: f, Protect: true}) }() // caller is undecided
	return <-done
}

func (h *Host) BadReadsAfterItsHelper(f lua.LValue) bool {
	return h.tell(f) == nil && h.vm.ToBool(-1) // miss read-missing-result
}

func OkStarterHasASlotOfItsOwn(f lua.LValue) int {
	L := lua.NewState()
	L.Push(L.NewTable())
	done := make(chan error)
	go func() { done <- L.CallByParam(lua.P{Fn: f, NRet: 1}) }() // caller is undecided
	<-done
	return L.ToTable(-2).Len()
}
