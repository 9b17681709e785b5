package wrappers

import (
	"errors"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"
)

type VM struct {
	mu    sync.Mutex
	state *lua.LState
	fn    lua.LValue
}

func (v *VM) call(n int) bool {
	return v.state.CallByParam(lua.P{Fn: v.fn, NRet: n, Protect: true}) == nil
}

func (v *VM) okBoolWrapper() string {
	if !v.call(1) {
		return ""
	}
	defer v.state.Pop(1)
	return v.state.ToString(-1)
}

func (v *VM) callIfDefined(name string) (found bool, err error) {
	fn, found := v.state.GetGlobal(name).(*lua.LFunction)
	if !found {
		return false, nil
	}
	return true, v.state.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
}

func (v *VM) okChecksBothResults() {
	if found, err := v.callIfDefined("tick"); found && err == nil {
		v.state.Pop(1)
	}
}

func (v *VM) callAll() (int, error) {
	base := v.state.GetTop()
	err := v.state.CallByParam(lua.P{Fn: v.fn, NRet: lua.MultRet, Protect: true})
	return v.state.GetTop() - base, err
}

func (v *VM) okPopsReturnedCount() (last lua.LValue) {
	n, _ := v.callAll()
	if n > 0 {
		last = v.state.Get(-1)
	}
	v.state.Pop(n)
	return last
}

func (v *VM) locked(body func() error) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	return body()
}

func (v *VM) okCallInClosurePopOutside() (string, error) {
	err := v.locked(func() error {
		return v.state.CallByParam(lua.P{Fn: v.fn, NRet: 1, Protect: true})
	})
	if err != nil {
		return "", err
	}
	defer v.state.Pop(1)
	return v.state.ToString(-1), nil
}

func (v *VM) okClosureOutOfSight(retry func(func() error) error) (string, error) { // caller is undecided
	v.state.CallByParam(lua.P{Fn: v.fn})
	err := retry(func() error {
		return v.state.CallByParam(lua.P{Fn: v.fn, NRet: 1, Protect: true})
	})
	if err != nil {
		return "", err
	}
	defer v.state.Pop(1)
	return v.state.ToString(-1), nil
}

func (v *VM) badOnAnyStack() {
	time.AfterFunc(time.Second, func() {
		v.state.Push(v.fn)
		v.state.Push(lua.LTrue)
		v.state.Call(0, 0) // want call-arity
	})
}

func pop[T lua.LValue](L *lua.LState) (T, error) {
	value, ok := L.Get(-1).(T)
	L.Pop(1)
	if !ok {
		return value, errors.New("wrong type")
	}
	return value, nil
}

func (v *VM) okGenericPop() (*lua.LTable, error) {
	v.state.CallByParam(lua.P{Fn: v.fn, NRet: 1})
	return pop[*lua.LTable](v.state)
}

type Argument interface{ PushTo(*lua.LState) }

func (v *VM) okArgumentsPushThemselves(first, second Argument) {
	v.state.Push(v.fn)
	first.PushTo(v.state)
	second.PushTo(v.state)
	v.state.Call(2, 0)
}

func (v *VM) okPusherGivesCount(push func(*lua.LState) int) {
	v.state.Push(v.fn)
	v.state.Call(push(v.state), 0)
}

// The two halves of one call: users of the type put them together.
func (v *VM) OkBegin(name string) { v.state.Push(v.state.GetGlobal(name)) }

func (v *VM) OkInvoke(nargs int) error { return v.state.PCall(nargs, 1, nil) }

func (v *VM) OkResult() lua.LValue {
	defer v.state.Pop(1)
	return v.state.Get(-1)
}

func (v *VM) broken() string {
	_ = v.state.CallByParam(lua.P{Fn: v.fn, NRet: 1, Protect: true})
	v.state.Pop(1) // want pop-underflow
	return ""
}

// The faulty helper is reported, not its callers.
func (v *VM) okUsesBrokenHelper() string { return v.broken() + v.broken() }

func (v *VM) leaky() bool {
	v.state.CallByParam(lua.P{Fn: v.fn, NRet: 1}) // want result-not-popped
	return v.state.ToBool(-1)
}

func (v *VM) okUsesLeakyHelper() bool { return v.leaky() }

func (v *VM) okUsesLeakyHelperInLoop(events <-chan int) {
	for range events {
		v.leaky()
	}
}

func (v *VM) walk(depth int) {
	v.state.CallByParam(lua.P{Fn: v.fn, NRet: 1})
	if depth > 0 && v.state.ToBool(-1) {
		v.walk(depth - 1)
	}
	v.state.Pop(1)
}

func (v *VM) okRecursion() { v.walk(3) }

func (v *VM) okFreshUnlessShared(share bool) bool {
	L := v.state
	if !share {
		L = lua.NewState()
		defer L.Close()
	}
	L.CallByParam(lua.P{Fn: v.fn, NRet: 1})
	allowed := L.ToBool(-1)
	if share {
		L.Pop(1)
	}
	return allowed
}

func (v *VM) okPanicsOnBadResult() string {
	v.state.CallByParam(lua.P{Fn: v.fn, NRet: 1})
	text, ok := v.state.Get(-1).(lua.LString)
	if !ok {
		panic("not a string")
	}
	v.state.Pop(1)
	return string(text)
}

func (v *VM) okOtherStatePopsItsOwn(other *lua.LState) {
	other.CallByParam(lua.P{Fn: v.fn, NRet: 1})
	v.state.CallByParam(lua.P{Fn: v.fn}, other.Get(-1))
	other.Pop(1)
}

func (v *VM) badPopsTheWrongState() bool {
	co, _ := v.state.NewThread()
	v.state.CallByParam(lua.P{Fn: v.fn, NRet: 1}) // want result-not-popped
	defer co.SetTop(0)
	return v.state.ToBool(-1)
}

func (v *VM) okChunkThenCall(source string) (lua.LValue, error) {
	if err := v.state.DoString(source); err != nil {
		return nil, err
	}
	if err := v.state.CallByParam(lua.P{Fn: v.state.GetGlobal("main"), NRet: 1, Protect: true}); err != nil {
		return nil, err
	}
	defer v.state.Pop(1)
	return v.state.Get(-1), nil
}

func (v *VM) okChunkReturnsFunction(source string) error {
	if err := v.state.DoString(source); err != nil {
		return err
	}
	v.state.Push(lua.LTrue)
	return v.state.PCall(1, 0, nil)
}

func (v *VM) okChunkReturnsPair() (lua.LValue, lua.LValue) {
	if v.state.DoString("return width, height") != nil {
		return nil, nil
	}
	defer v.state.Pop(2)
	return v.state.Get(-2), v.state.Get(-1)
}

func (v *VM) badChunkErrorRead(source string) string {
	if v.state.DoString(source) != nil {
		return v.state.ToString(-1) // want read-missing-result
	}
	return ""
}
