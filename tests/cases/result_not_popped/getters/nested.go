package getters

import lua "github.com/yuin/gopher-lua"

type worker struct{ state func() *lua.LState }

func (w *worker) badInAGoroutineThatALoopStarts() {
	L := w.state()
	done := make(chan bool)
	go func() {
		defer close(done)
		L.CallByParam(lua.P{Fn: L.GetGlobal("job"), NRet: 1}) // want result-not-popped
	}()
	<-done
}

var only worker

var jobs chan string

func init() {
	go func() {
		for range jobs {
			only.badInAGoroutineThatALoopStarts()
		}
	}()
}

type tenants struct{ states map[string]*lua.LState }

func (t *tenants) badOnOneOfManyInALoop(name string) {
	L := t.states[name]
	L.CallByParam(lua.P{Fn: L.GetGlobal("job"), NRet: 1}) // want result-not-popped
}

func init() {
	all := &tenants{}
	go func() {
		for name := range jobs {
			all.badOnOneOfManyInALoop(name)
		}
	}()
}
