package leftovers

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

type Runtime struct {
	L  *lua.LState
	fn *lua.LFunction
}

func (r *Runtime) invoke(name string, n int, args ...lua.LValue) error {
	fn := r.L.GetGlobal(name)
	if fn == lua.LNil {
		return errors.New("no function " + name)
	}
	return r.L.CallByParam(lua.P{Fn: fn, NRet: n, Protect: true}, args...)
}

func (r *Runtime) okCallerPops() (string, error) {
	if err := r.invoke("title", 1); err != nil {
		return "", err
	}
	defer r.L.Pop(1)
	return r.L.ToString(-1), nil
}

func (r *Runtime) okCallerWantsNothing() error { return r.invoke("tick", 0) }

func (r *Runtime) badCallerReadsTooMany() (string, error) {
	if err := r.invoke("title", 0); err != nil {
		return "", err
	}
	return r.L.ToString(-1), nil // want read-missing-result
}

func (r *Runtime) badCallerIgnoresFailure() {
	_ = r.invoke("title", 1)
	r.L.Pop(1) // want pop-underflow
}

func (r *Runtime) badCallerForgets() (string, error) {
	if err := r.invoke("title", 1); err != nil { // want result-not-popped
		return "", err
	}
	return r.L.ToString(-1), nil
}

// It reads nothing, so the result is for callers in other modules.
func (r *Runtime) OkWrapper() error {
	return r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1, Protect: true})
}

func (r *Runtime) peek() bool {
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1})
	return r.L.Get(-1).Type() == lua.LTTable
}

func (r *Runtime) okHelperReadsCallerPops() *lua.LTable {
	defer r.L.Pop(1)
	if !r.peek() {
		return nil
	}
	return r.L.ToTable(-1)
}

var sentinel = &lua.LUserData{}

func (r *Runtime) okSentinel() (values []lua.LValue, err error) {
	r.L.Push(sentinel)
	r.L.Push(r.fn)
	if err := r.L.PCall(0, lua.MultRet, nil); err != nil {
		r.L.Pop(1)
		return nil, err
	}
	for {
		value := r.L.Get(-1)
		r.L.Pop(1)
		if value == sentinel {
			return values, nil
		}
		values = append(values, value)
	}
}

func (r *Runtime) badSentinelLeftOnFailure() (values []lua.LValue, err error) {
	r.L.Push(sentinel) // want result-not-popped
	r.L.Push(r.fn)
	if err := r.L.PCall(0, lua.MultRet, nil); err != nil {
		return nil, err
	}
	for r.L.Get(-1) != sentinel {
		values = append(values, r.L.Get(-1))
		r.L.Pop(1)
	}
	r.L.Pop(1)
	return values, nil
}

func (r *Runtime) okDrainsToMark() (values []lua.LValue) {
	mark := r.L.GetTop()
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: lua.MultRet})
	for r.L.GetTop() > mark {
		values = append(values, r.L.Get(-1))
		r.L.Pop(1)
	}
	return values
}

func (r *Runtime) okPopsEarlierPush(anchor lua.LValue) error {
	r.L.Push(anchor)
	err := r.L.CallByParam(lua.P{Fn: r.fn, Protect: true})
	r.L.Pop(1)
	return err
}

func (r *Runtime) okChunkResultsIgnored(path, source string) error {
	if err := r.L.DoFile(path); err != nil {
		return err
	}
	return r.L.DoString(source)
}

func (r *Runtime) okMultRetIgnored(proto *lua.FunctionProto) error {
	r.L.Push(r.L.NewFunctionFromProto(proto))
	return r.L.PCall(0, lua.MultRet, nil)
}

func (r *Runtime) okChunksInLoop(lines <-chan string) {
	for line := range lines {
		_ = r.L.DoString(line)
	}
}

func (r *Runtime) okChunkResultPopped(source string) (lua.LValue, error) {
	if err := r.L.DoString("return " + source); err != nil {
		return nil, err
	}
	defer r.L.Pop(1)
	return r.L.Get(-1), nil
}

func (r *Runtime) badChunkResultKept(source string) (lua.LValue, error) {
	if err := r.L.DoString("return " + source); err != nil { // want result-not-popped
		return nil, err
	}
	return r.L.Get(-1), nil
}

func (r *Runtime) okOptionalChunkResult(path string) (lua.LValue, error) {
	top := r.L.GetTop()
	if err := r.L.DoFile(path); err != nil {
		return nil, err
	}
	n := r.L.GetTop() - top
	if n == 0 {
		return lua.LNil, nil
	}
	defer r.L.Pop(n)
	return r.L.Get(-n), nil
}

func (r *Runtime) okMovedToAnotherState(to *lua.LState) {
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: 2})
	r.L.XMoveTo(to, 2)
}

func (r *Runtime) guard() func() {
	top := r.L.GetTop()
	return func() { r.L.SetTop(top) }
}

func (r *Runtime) okGuard() bool {
	defer r.guard()()
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1})
	return r.L.ToBool(-1)
}
