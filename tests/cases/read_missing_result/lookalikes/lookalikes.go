// Package lookalikes holds correct callers in the shapes that ordinary Go gives them.
package lookalikes

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync"

	lua "github.com/yuin/gopher-lua"
)

type Host struct {
	L    *lua.LState
	fn   lua.LValue
	mu   sync.Mutex
	last error
}

func (h *Host) OkErrorInField() bool {
	h.last = h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1, Protect: true})
	if h.last != nil {
		return false
	}
	defer h.L.Pop(1)
	return h.L.ToBool(-1)
}

func (h *Host) restore() func() {
	top := h.L.GetTop()
	return func() { h.L.SetTop(top) }
}

func (h *Host) OkDeferredRestore() bool {
	defer h.restore()()
	h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1})
	return h.L.ToBool(-1)
}

func take[T lua.LValue](L *lua.LState) (T, bool) {
	v, ok := L.Get(-1).(T)
	L.Pop(1)
	return v, ok
}

func (h *Host) OkGenericTake() string {
	h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1})
	s, _ := take[lua.LString](h.L)
	return string(s)
}

func withResults(p *lua.P, n int) { p.NRet = n }

func (h *Host) OkParamsChangedByHelper() bool {
	p := lua.P{Fn: h.fn}
	withResults(&p, 1)
	h.L.CallByParam(p)
	defer h.L.Pop(1)
	return h.L.ToBool(-1)
}

func (h *Host) OkPopsInReverse(n int) []lua.LValue {
	h.L.CallByParam(lua.P{Fn: h.fn, NRet: n})
	out := make([]lua.LValue, n)
	for i := n - 1; i >= 0; i-- {
		out[i] = h.L.Get(-1)
		h.L.Pop(1)
	}
	return out
}

func (h *Host) OkArrayOfResults() (out [3]float64) {
	h.L.CallByParam(lua.P{Fn: h.fn, NRet: len(out)})
	for i := range out {
		out[i] = float64(h.L.ToNumber(i - len(out)))
	}
	h.L.Pop(3)
	return out
}

func (h *Host) OkNamedErrorAndDefer() (ok bool, err error) {
	defer func() {
		if err == nil {
			h.L.Pop(1)
		}
	}()
	if err = h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1, Protect: true}); err != nil {
		return false, fmt.Errorf("hook: %w", err)
	}
	return h.L.ToBool(-1), nil
}

func (h *Host) OkGoroutineStoresError() (bool, error) {
	var err error
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		defer wg.Done()
		err = h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1, Protect: true})
	}()
	wg.Wait()
	if err != nil {
		return false, err
	}
	defer h.L.Pop(1)
	return h.L.ToBool(-1), nil
}

func OkGoroutineCapturesNewState(name string) {
	L := lua.NewState()
	go func() {
		defer L.Close()
		L.CallByParam(lua.P{Fn: L.GetGlobal(name), NRet: 1})
		log.Print(L.Get(-1))
	}()
}

func (h *Host) OkThreadPerJob(jobs <-chan string) {
	for job := range jobs {
		co, _ := h.L.NewThread()
		co.CallByParam(lua.P{Fn: h.fn, NRet: 1}, lua.LString(job))
		log.Print(co.Get(-1))
	}
}

func (h *Host) OkRemoveTop() bool {
	h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1})
	v := h.L.ToBool(-1)
	h.L.Remove(h.L.GetTop())
	return v
}

func (h *Host) OkInsertFunction(a, b lua.LValue) {
	h.L.Push(a)
	h.L.Push(b)
	h.L.Insert(h.fn, h.L.GetTop()-1)
	h.L.Call(2, 0)
}

func (h *Host) OkChains(fns []lua.LValue, v lua.LValue) lua.LValue {
	h.L.Push(v)
	for _, fn := range fns {
		h.L.Insert(fn, h.L.GetTop())
		h.L.Call(1, 1)
	}
	defer h.L.Pop(1)
	return h.L.Get(-1)
}

func (h *Host) OkIgnoresCancel() (bool, error) {
	err := h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1, Protect: true})
	failed := err != nil
	if errors.Is(err, context.Canceled) {
		err = nil
	}
	if failed {
		return false, err
	}
	defer h.L.Pop(1)
	return h.L.ToBool(-1), nil
}

func (h *Host) OkContextOrError(ctx context.Context) (bool, error) { // caller is undecided
	err := h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1, Protect: true})
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	if err != nil {
		return false, err
	}
	defer h.L.Pop(1)
	return h.L.ToBool(-1), nil
}

func (h *Host) OkUnwraps() (bool, error) {
	err := h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1, Protect: true})
	if api, ok := err.(*lua.ApiError); ok && api.Cause != nil {
		err = api.Cause
	}
	if err != nil {
		return false, err
	}
	defer h.L.Pop(1)
	return h.L.ToBool(-1), nil
}

func (h *Host) OkRetries() (bool, error) {
	var err error
	for range 3 {
		if err = h.L.CallByParam(lua.P{Fn: h.fn, NRet: 1, Protect: true}); err == nil {
			break
		}
	}
	if err != nil {
		return false, err
	}
	defer h.L.Pop(1)
	return h.L.ToBool(-1), nil
}

func (h *Host) OkSwapsReads() (a, b lua.LValue) {
	h.L.CallByParam(lua.P{Fn: h.fn, NRet: 2})
	b, a = h.L.Get(-1), h.L.Get(-2)
	h.L.Pop(2)
	return
}

func (h *Host) OkPopsAtMost() {
	_ = h.L.CallByParam(lua.P{Fn: h.fn, NRet: 2, Protect: true})
	h.L.Pop(min(2, h.L.GetTop()))
}

func one(L *lua.LState) int { return 0 }

func two(L *lua.LState) int { return 0 }

func OkShadowedConstant(L *lua.LState) {
	{
		const name = "a"
		L.Register(name, one)
	}
	{
		const name = "b"
		L.Register(name, two)
	}
}

func OkClosureWithPrefix(L *lua.LState) {
	prefix := "a_"
	set := func(name string, fn lua.LGFunction) { L.Register(prefix+name, fn) }
	set("x", one)
	prefix = "b_"
	set("x", two)
}

func OkSetIfAbsent(L *lua.LState, api *lua.LTable) {
	set := func(name string, fn lua.LGFunction) {
		if api.RawGetString(name) == lua.LNil {
			api.RawSetString(name, L.NewFunction(fn))
		}
	}
	set("y", one)
	set("y", two)
}

func OkTwoMethodValues(a, b *lua.LState) {
	first, second := a.Register, b.Register
	first("z", one)
	second("z", two)
}
