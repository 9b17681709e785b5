package lifetimes

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

type Config struct {
	engine *lua.LState
	values lua.LValue
}

func NewConfig(fn lua.LValue) *Config {
	c := &Config{engine: lua.NewState()}
	c.okLoad(fn)
	return c
}

// Only the constructor calls it, so it runs once for each state.
func (c *Config) okLoad(fn lua.LValue) {
	c.engine.CallByParam(lua.P{Fn: fn, NRet: 1})
	c.values = c.engine.Get(-1)
}

func OkWrapsStateAfterCall(fn lua.LValue) *Config {
	L := lua.NewState()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return &Config{engine: L, values: L.Get(-1)}
}

func (c *Config) OkLazyStart(fn lua.LValue) lua.LValue {
	if c.engine == nil {
		c.engine = lua.NewState()
		c.engine.CallByParam(lua.P{Fn: fn, NRet: 1})
		c.values = c.engine.Get(-1)
	}
	return c.values
}

type Request struct{ vm *lua.LState }

func newRequest() *Request { return &Request{vm: lua.NewState()} }

func (r *Request) Close() { r.vm.Close() }

func okOwnerFromConstructor(fn lua.LValue) bool {
	r := newRequest()
	defer r.Close()
	r.vm.CallByParam(lua.P{Fn: fn, NRet: 1})
	return r.vm.ToBool(-1)
}

type Factory interface{ NewState() *lua.LState }

func okStateFromFactory(f Factory, fn lua.LValue) bool {
	L := f.NewState()
	defer L.Close()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func okClosedInDeferredClosure(create func() (*lua.LState, error), fn lua.LValue) bool {
	L, err := create()
	defer func() {
		if L != nil {
			L.Close()
		}
	}()
	if err != nil {
		return false
	}
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func okCleanupFunction(create func() (*lua.LState, func()), fn lua.LValue) bool {
	L, cleanup := create()
	defer cleanup()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func okLocalClosure(fn lua.LValue) bool {
	L := lua.NewState()
	defer L.Close()
	ask := func(question string) bool {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(question))
		return L.ToBool(-1)
	}
	return ask("read") && ask("write")
}

func okThreeAttempts(fn lua.LValue) bool {
	L := lua.NewState()
	defer L.Close()
	for attempt := 0; attempt < 3; attempt++ {
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		if L.ToBool(-1) {
			return true
		}
	}
	return false
}

var stages = []string{"prepare", "build", "check"}

func okFixedStages() bool {
	L := lua.NewState()
	defer L.Close()
	for _, stage := range stages {
		L.CallByParam(lua.P{Fn: L.GetGlobal(stage), NRet: 1})
		if !L.ToBool(-1) {
			return false
		}
	}
	return true
}

func okDoneFlag(fn lua.LValue) lua.LValue {
	L := lua.NewState()
	defer L.Close()
	for done := false; !done; {
		done = L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}) == nil
	}
	return L.Get(-1)
}

func badEveryRecord(fn lua.LValue, next func() (string, bool)) (kept int) {
	L := lua.NewState()
	defer L.Close()
	for record, ok := next(); ok; record, ok = next() {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(record)) // want result-not-popped
		kept += L.ToInt(-1)
	}
	return kept
}

func score(L *lua.LState, record string) int {
	L.CallByParam(lua.P{Fn: L.GetGlobal("score"), NRet: 1}, lua.LString(record)) // want result-not-popped
	return L.ToInt(-1)
}

func badHelperInLoop(records <-chan string) (sum int) {
	L := lua.NewState()
	defer L.Close()
	for record := range records {
		sum += score(L, record)
	}
	return sum
}

var okPrimed = sync.Pool{New: func() any {
	L := lua.NewState()
	L.CallByParam(lua.P{Fn: L.GetGlobal("setup"), NRet: 1})
	L.SetGlobal("config", L.Get(-1))
	return L
}}

type Actor struct {
	box  chan func(*lua.LState)
	self *lua.LState
}

func (a *Actor) loop() {
	for job := range a.box {
		top := a.self.GetTop()
		job(a.self)
		a.self.SetTop(top)
	}
}

func (a *Actor) okJobRunsOnTidiedStack(fn lua.LValue, out chan<- bool) {
	a.box <- func(L *lua.LState) {
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		out <- L.ToBool(-1)
	}
}

type sorter struct {
	on     *lua.LState
	less   lua.LValue
	values []lua.LValue
}

func (s sorter) first() bool {
	s.on.CallByParam(lua.P{Fn: s.less, NRet: 1}, s.values[0], s.values[1])
	return s.on.ToBool(-1)
}

// The struct only carries the callback's state, whose frame ends with the callback.
func okStructInsideCallback(L *lua.LState) int {
	s := sorter{on: L, less: L.CheckFunction(1), values: []lua.LValue{L.Get(2), L.Get(3)}}
	L.Push(lua.LBool(s.first()))
	return 1
}
