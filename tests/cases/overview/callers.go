package overview

import lua "github.com/yuin/gopher-lua"

type Engine struct {
	vm *lua.LState
	fn lua.LValue
}

func (e *Engine) okOneResult() (lua.LValue, error) {
	if err := e.vm.CallByParam(lua.P{Fn: e.fn, NRet: 1, Protect: true}); err != nil {
		return nil, err
	}
	defer e.vm.Pop(1)
	return e.vm.Get(-1), nil
}

func (e *Engine) badNRetOmitted() (lua.LValue, error) {
	if err := e.vm.CallByParam(lua.P{Fn: e.fn, Protect: true}); err != nil {
		return nil, err
	}
	return e.vm.Get(-1), nil // want read-missing-result
}

// A failed protected call leaves no error value on the stack.
func (e *Engine) badReadsErrorValue() string {
	e.vm.Push(e.fn)
	if e.vm.PCall(0, 0, nil) != nil {
		return e.vm.ToString(-1) // want read-missing-result
	}
	return ""
}

func (e *Engine) badPopsAfterFailure() error {
	err := e.vm.CallByParam(lua.P{Fn: e.fn, NRet: 1, Protect: true})
	e.vm.Pop(1) // want pop-underflow
	return err
}

func (e *Engine) badNeverPops() bool {
	params := lua.P{Fn: e.fn, NRet: 1, Protect: true}
	if e.vm.CallByParam(params) != nil { // want result-not-popped
		return false
	}
	return lua.LVAsBool(e.vm.Get(-1))
}

func (e *Engine) okRestoresTop() bool {
	defer e.vm.SetTop(e.vm.GetTop())
	if e.vm.CallByParam(lua.P{Fn: e.fn, NRet: 1, Protect: true}) != nil {
		return false
	}
	return lua.LVAsBool(e.vm.Get(-1))
}

func okShortLivedState(source string) lua.LValue {
	L := lua.NewState()
	defer L.Close()
	fn, _ := L.LoadString(source)
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.Get(-1)
}

func (e *Engine) badSameSlotTwice() (lua.LValue, lua.LValue) {
	e.vm.CallByParam(lua.P{Fn: e.fn, NRet: 2})
	value := e.vm.Get(-1)
	reason := e.vm.Get(-1) // want result-order
	e.vm.Pop(2)
	return value, reason
}

func (e *Engine) okReadPopRead() (lua.LValue, lua.LValue) {
	e.vm.CallByParam(lua.P{Fn: e.fn, NRet: 2})
	reason := e.vm.Get(-1)
	e.vm.Pop(1)
	value := e.vm.Get(-1)
	e.vm.Pop(1)
	return value, reason
}

func (e *Engine) badArgumentCount() {
	e.vm.Push(e.fn)
	e.vm.Push(lua.LNumber(1))
	e.vm.Call(2, 0) // want call-arity
}

func badAsksForTwo(L *lua.LState) (lua.LValue, lua.LValue) {
	L.SetGlobal("sum", L.NewFunction(okSum))
	one := lua.LNumber(1)
	L.CallByParam(lua.P{Fn: L.GetGlobal("sum"), NRet: 2}, one, one) // want nret-too-high
	defer L.Pop(2)
	return L.Get(-2), L.Get(-1)
}

// Taking fewer results than a callback returns is the caller's right.
func okAsksForFewer(L *lua.LState) lua.LValue {
	L.CallByParam(lua.P{Fn: L.NewFunction(okContract), NRet: 1})
	defer L.Pop(1)
	return L.Get(-1)
}

func badRegisteredTwice(L *lua.LState) {
	L.Register("total", okSum)
	L.Register("total", okCounter) // want duplicate-name
}

func okRegisteredPerBranch(L *lua.LState, legacy bool) {
	if legacy {
		L.Register("count", okSum)
	} else {
		L.Register("count", okCounter)
	}
}

// Pop takes a count, not an index: a negative one removes nothing.
func (e *Engine) badPopsMinusOne() lua.LValue {
	e.vm.CallByParam(lua.P{Fn: e.fn, NRet: 1}) // want result-not-popped
	answer := e.vm.Get(-1)
	e.vm.Pop(-1)
	return answer
}

func (e *Engine) badBreakSkipsReset(hooks []lua.LValue) {
	for _, hook := range hooks {
		mark := e.vm.GetTop()
		e.vm.CallByParam(lua.P{Fn: hook, NRet: 1}) // want result-not-popped
		if e.vm.Get(-1) == lua.LFalse {
			break
		}
		e.vm.SetTop(mark)
	}
}

// Slot 1 holds the callback's own argument, not the result of the call.
func badReadsFromTheBottom(L *lua.LState) int {
	L.Push(L.CheckFunction(1))
	L.Call(0, 1)
	L.SetGlobal("last", L.Get(1)) // want read-missing-result
	L.Pop(1)
	return 0
}

type Pool struct{ idle chan *lua.LState }

func (p *Pool) release(L *lua.LState) {
	L.SetTop(0)
	p.idle <- L
}

func (p *Pool) okResetOnRelease(fn lua.LValue) bool {
	L := <-p.idle
	defer p.release(L)
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func (e *Engine) okErrorFirst() (lua.LValue, string) {
	e.vm.CallByParam(lua.P{Fn: e.fn, NRet: 2})
	defer e.vm.Pop(2)
	if e.vm.Get(-1).Type() == lua.LTString {
		return lua.LNil, e.vm.Get(-1).String()
	}
	return e.vm.Get(-2), ""
}
