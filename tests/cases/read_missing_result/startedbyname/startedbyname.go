// The goroutine is a named function, or calls one, so its starter answers for what it takes.
package startedbyname

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

type Job struct {
	vm   *lua.LState
	work lua.LValue
	done chan error
}

func (j *Job) run()    { j.done <- j.vm.CallByParam(lua.P{Fn: j.work, Protect: true}) }
func (j *Job) answer() { j.done <- j.vm.CallByParam(lua.P{Fn: j.work, NRet: 1, Protect: true}) }

func (j *Job) BadReadsAfterAMethod() bool { // caller is faulty
	go j.run()
	return <-j.done == nil && j.vm.ToBool(-1) // want read-missing-result
}

func (j *Job) BadPopsAfterALiteral() {
	var group sync.WaitGroup
	group.Go(func() { j.run() })
	group.Wait()
	j.vm.Pop(1) // want pop-underflow
}

func (j *Job) OkReadsTheAnswer() bool {
	go j.answer()
	if <-j.done != nil {
		return false
	}
	defer j.vm.Pop(1)
	return j.vm.ToBool(-1)
}

func (j *Job) OkReadsNothing() bool {
	go j.run()
	return <-j.done == nil
}

func (j *Job) OkReadsAnotherJob(other *Job) bool {
	go other.run()
	return <-other.done == nil && j.vm.ToBool(-1)
}

func (j *Job) callerMaySupplyIt() bool { // caller is undecided
	go j.run()
	return <-j.done == nil && j.vm.ToBool(-1)
}

func (j *Job) OkSuppliesIt() bool {
	j.vm.Push(lua.LTrue)
	defer j.vm.Pop(1)
	return j.callerMaySupplyIt()
}

func call(L *lua.LState, work lua.LValue, done chan error) {
	done <- L.CallByParam(lua.P{Fn: work, Protect: true})
}

func BadReadsANewState(work lua.LValue) bool {
	L := lua.NewState()
	defer L.Close()
	done := make(chan error)
	go call(L, work, done)
	return <-done == nil && L.ToBool(-1) // want read-missing-result
}

func BadReadsANewJob(work lua.LValue) bool {
	j := &Job{lua.NewState(), work, make(chan error)}
	go func() { j.run() }()
	return <-j.done == nil && j.vm.ToBool(-1) // want read-missing-result
}

func OkLeftItThereBefore(work lua.LValue) bool {
	L := lua.NewState()
	L.Push(lua.LTrue)
	done := make(chan error)
	go call(L, work, done)
	return <-done == nil && L.ToBool(-1)
}

func callThen(L *lua.LState, work lua.LValue, then func(), done chan bool) {
	L.CallByParam(lua.P{Fn: work})
	then()
	done <- true
}

func OkItsLiteralPushes(work lua.LValue) bool { // caller is undecided
	L := lua.NewState()
	done := make(chan bool)
	go callThen(L, work, func() { L.Push(lua.LTrue) }, done)
	return <-done && L.ToBool(-1)
}

func leaveOne(L *lua.LState, work lua.LValue, done chan error) { // caller is discarded
	done <- L.CallByParam(lua.P{Fn: work, NRet: 1})
}

func OkPopsANewState(work lua.LValue) {
	L := lua.NewState()
	done := make(chan error)
	go leaveOne(L, work, done)
	<-done
	L.Pop(1)
}
