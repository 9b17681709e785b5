// Package abovestarter has helpers that wait for a goroutine, and leave the state to their callers.
package abovestarter

import lua "github.com/yuin/gopher-lua"

func ask(L *lua.LState, f lua.LValue) bool {
	done := make(chan error)
	go func() { done <- L.CallByParam(lua.P{Fn: f, NRet: 1}) }() // caller is discarded
	return <-done == nil && L.ToBool(-1)
}

func OkLendsANewState(f lua.LValue) bool {
	L := lua.NewState()
	defer L.Close()
	return ask(L, f)
}

func answer(L *lua.LState, f lua.LValue, late chan bool) bool {
	done := make(chan bool)
	go func() { // caller is discarded
		L.CallByParam(lua.P{Fn: f, NRet: 1})
		done <- L.ToBool(-1)
	}()
	select {
	case found := <-done:
		return found
	case <-late:
		return false
	}
}

func OkClosesWhatItLends(f lua.LValue) bool {
	L := lua.NewState()
	defer L.Close()
	return answer(L, f, nil)
}

func okLendsItsFrame(L *lua.LState) int {
	L.Push(lua.LBool(answer(L, L.CheckFunction(1), nil)))
	return 1
}

func later(L *lua.LState, f lua.LValue) {
	go func() { L.CallByParam(lua.P{Fn: f, NRet: 1}) }() // want result-not-popped
}

func badNeverWaits(L *lua.LState) int { // is assumed
	later(L, L.CheckFunction(1))
	return 0
}

func each(L *lua.LState, f lua.LValue) {
	done := make(chan error)
	go func() { done <- L.CallByParam(lua.P{Fn: f, NRet: 1}) }() // want result-not-popped
	<-done
}

func BadLendsOneStateInALoop(handlers chan lua.LValue) {
	L := lua.NewState()
	defer L.Close()
	for f := range handlers {
		each(L, f)
	}
}

type Deep struct{ vm *lua.LState }

func (d *Deep) wait(f lua.LValue) error {
	done := make(chan error)
	go func() { done <- d.vm.CallByParam(lua.P{Fn: f, NRet: 1}) }() // caller is assumed
	return <-done
}

func (d *Deep) timed(f lua.LValue) error   { return d.wait(f) }
func (d *Deep) logged(f lua.LValue) error  { return d.timed(f) }
func (d *Deep) guarded(f lua.LValue) error { return d.logged(f) }
func (d *Deep) drop()                      { d.vm.Pop(1) }

func (d *Deep) OkPopsFarAbove(f lua.LValue) {
	if d.guarded(f) == nil {
		d.drop()
	}
}

type Mixed struct{ vm *lua.LState }

func (m *Mixed) wait(f lua.LValue) {
	done := make(chan error)
	go func() { done <- m.vm.CallByParam(lua.P{Fn: f, NRet: 1}) }() // want result-not-popped
	<-done
}

func (m *Mixed) OkPops(f lua.LValue) {
	m.wait(f)
	m.vm.Pop(1)
}

func (m *Mixed) BadForgets(f lua.LValue) { m.wait(f) }

func probe(L *lua.LState, f lua.LValue) bool {
	done := make(chan bool)
	go func() { // caller is discarded
		L.CallByParam(lua.P{Fn: f, NRet: 1})
		done <- L.ToBool(-1)
	}()
	return <-done
}

func relay(L *lua.LState, f lua.LValue) bool { return probe(L, f) }

func OkMakesOneForEachRun(f lua.LValue, isQuiet bool) {
	L := lua.NewState()
	found := relay(L, f)
	if !isQuiet {
		println(found)
	}
}

func check(L *lua.LState, f lua.LValue) bool {
	done := make(chan bool)
	go func() {
		L.CallByParam(lua.P{Fn: f, NRet: 1}) // want result-not-popped
		done <- L.ToBool(-1)
	}()
	return <-done
}

func BadClosesAnotherState(kept *lua.LState, f lua.LValue) bool {
	scratch := lua.NewState()
	defer scratch.Close()
	return check(kept, f)
}

type Job struct{ vm *lua.LState }

func finish(L *lua.LState, f lua.LValue) {
	done := make(chan error)
	go func() { done <- L.CallByParam(lua.P{Fn: f, NRet: 1}) }() // caller is undecided
	<-done
}

func (j *Job) OkClosesTheFieldThatItLends(f lua.LValue) {
	defer j.vm.Close()
	finish(j.vm, f)
}
