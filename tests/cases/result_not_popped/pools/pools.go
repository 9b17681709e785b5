package pools

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

type OnRelease struct{ idle sync.Pool }

func (p *OnRelease) get() *lua.LState { return p.idle.Get().(*lua.LState) }

func wipe(L *lua.LState) { L.Pop(L.GetTop()) }

func (p *OnRelease) put(L *lua.LState) {
	wipe(L)
	p.idle.Put(L)
}

func (p *OnRelease) okDeferredHelper(fn lua.LValue) bool {
	L := p.get()
	defer p.put(L)
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func (p *OnRelease) borrow() (*lua.LState, func()) {
	L := p.get()
	return L, func() { p.put(L) }
}

func (p *OnRelease) okReleaseFunction(fn lua.LValue) bool {
	L, release := p.borrow()
	defer release()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func (p *OnRelease) with(use func(*lua.LState)) {
	L := p.get()
	defer p.put(L)
	use(L)
}

func (p *OnRelease) okLent(fn lua.LValue) (allowed bool) {
	p.with(func(L *lua.LState) {
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		allowed = L.ToBool(-1)
	})
	return allowed
}

type OnAcquire struct {
	mu   sync.Mutex
	idle []*lua.LState
}

func (p *OnAcquire) get() *lua.LState {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return lua.NewState()
	}
	L := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	L.SetTop(0)
	return L
}

func (p *OnAcquire) put(L *lua.LState) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, L)
}

func (p *OnAcquire) okResetOnAcquisition(fn lua.LValue) bool {
	L := p.get()
	defer p.put(L)
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

type Never struct{ idle []*lua.LState }

func (p *Never) get() *lua.LState {
	if len(p.idle) == 0 {
		return lua.NewState()
	}
	L := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return L
}

func (p *Never) put(L *lua.LState) { p.idle = append(p.idle, L) }

func (p *Never) okPopsItself(fn lua.LValue) bool {
	L := p.get()
	defer p.put(L)
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	defer L.Pop(1)
	return L.ToBool(-1)
}

func (p *Never) okClosesUnlessClean(fn lua.LValue) (string, bool) {
	L := p.get()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	text, ok := L.Get(-1).(lua.LString)
	if !ok {
		L.Close()
		return "", false
	}
	L.Pop(1)
	p.put(L)
	return string(text), true
}

var states = sync.Pool{New: func() any { return lua.NewState() }}

func badSyncPool(fn lua.LValue) bool {
	L := states.Get().(*lua.LState)
	defer states.Put(L)
	L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
	return L.ToBool(-1)
}

func okSyncPool(fn lua.LValue) bool {
	L := states.Get().(*lua.LState)
	defer func() {
		L.SetTop(0)
		states.Put(L)
	}()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

type worker struct {
	L    *lua.LState
	home chan *worker
}

func (w *worker) release() {
	w.L.SetTop(0)
	w.home <- w
}

func (w *worker) ask(fn lua.LValue) bool {
	w.L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return w.L.ToBool(-1)
}

func okPooledOwner(idle chan *worker, fn lua.LValue) bool {
	w := <-idle
	defer w.release()
	return w.ask(fn)
}

type Lender interface {
	Acquire() *lua.LState
	Release(*lua.LState)
}

// What Release does is out of sight.
func okUnknownPool(pool Lender, fn lua.LValue) bool { // caller is undecided
	L := pool.Acquire()
	defer pool.Release(L)
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}
