package threadperjob

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

type task struct{ vm *lua.LState }

type Desk struct {
	root   *lua.LState
	spare  *task
	isShut bool
}

func (d *Desk) fresh() *task {
	if d.isShut {
		return nil
	}
	made := &task{}
	made.vm, _ = d.root.NewThread()
	return made
}

func (d *Desk) OnFresh(fn lua.LValue, answers chan bool) {
	t := d.fresh()
	if t == nil {
		return
	}
	go func() { // caller is discarded
		t.vm.Push(fn)
		t.vm.Call(0, 1)
		answers <- t.vm.ToBool(-1)
	}()
}

func (d *Desk) thread() (*lua.LState, error) {
	if d.isShut {
		return nil, errors.New("shut")
	}
	vm, _ := d.root.NewThread()
	return vm, nil
}

func (d *Desk) OnThread(fn lua.LValue, answers chan bool) {
	if vm, err := d.thread(); err == nil {
		go func() { // caller is discarded
			vm.Push(fn)
			vm.Call(0, 1)
			answers <- vm.ToBool(-1)
		}()
	}
}

func (d *Desk) freshOrSpare() *task {
	if d.isShut {
		return nil
	}
	if d.spare != nil {
		return d.spare
	}
	return d.fresh()
}

func (d *Desk) OnSpare(fn lua.LValue, answers chan bool) {
	t := d.freshOrSpare()
	if t == nil {
		return
	}
	go func() {
		t.vm.Push(fn)
		t.vm.Call(0, 1) // want result-not-popped
		answers <- t.vm.ToBool(-1)
	}()
}

func work(t *task, fn lua.LValue, answers chan bool) { // caller is discarded
	if t != nil {
		t.vm.Push(fn)
		t.vm.Call(0, 1)
		answers <- t.vm.ToBool(-1)
	}
}

func (d *Desk) Work(fn lua.LValue, answers chan bool) { go work(d.fresh(), fn, answers) }
