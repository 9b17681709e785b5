package leftovers

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

func okDropped(fn lua.LValue) lua.LValue {
	L := lua.NewState()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.Get(1)
}

func okStatePerItem(fns []lua.LValue) (sum int) {
	for _, fn := range fns {
		L := lua.NewState()
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		sum += L.ToInt(-1)
		L.Close()
	}
	return sum
}

func okFewRounds() (sum int) {
	L := lua.NewState()
	defer L.Close()
	for _, name := range []string{"width", "height"} {
		L.CallByParam(lua.P{Fn: L.GetGlobal(name), NRet: 1})
		sum += L.ToInt(-1)
	}
	return sum
}

func sandbox() (*lua.LState, error) {
	L := lua.NewState(lua.Options{SkipOpenLibs: true})
	lua.OpenBase(L)
	lua.OpenString(L)
	if err := L.DoString("dofile = nil"); err != nil {
		L.Close()
		return nil, err
	}
	return L, nil
}

func okBuiltByHelper(fn lua.LValue) lua.LValue {
	L, err := sandbox()
	if err != nil {
		return lua.LNil
	}
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.Get(-1)
}

// One result per state cannot pile up.
func okConstructorLeavesResult(fn lua.LValue) *lua.LState {
	L := lua.NewState()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L
}

func okReadsConstructorResult(fn lua.LValue) lua.LValue {
	L := okConstructorLeavesResult(fn)
	defer L.Close()
	defer L.Pop(1)
	return L.Get(-1)
}

type Plugin struct {
	L       *lua.LState
	exports lua.LValue
	once    sync.Once
}

func OkNewPlugin(fn lua.LValue) *Plugin {
	p := &Plugin{L: lua.NewState()}
	p.L.CallByParam(lua.P{Fn: fn, NRet: 1})
	p.exports = p.L.Get(-1)
	return p
}

func (p *Plugin) OkReload(fn lua.LValue) {
	p.L.Close()
	p.L = lua.NewState()
	p.L.CallByParam(lua.P{Fn: fn, NRet: 1})
	p.exports = p.L.Get(-1)
}

func (p *Plugin) OkShutdown() bool {
	defer p.L.Close()
	p.L.CallByParam(lua.P{Fn: p.L.GetGlobal("on_exit"), NRet: 1})
	return p.L.ToBool(-1)
}

func (p *Plugin) OkOnce(fn lua.LValue) {
	p.once.Do(func() {
		p.L.CallByParam(lua.P{Fn: fn, NRet: 1})
		p.exports = p.L.Get(-1)
	})
}

func (p *Plugin) OkThreadPerCall(fn lua.LValue) bool {
	co, cancel := p.L.NewThread()
	if cancel != nil {
		defer cancel()
	}
	co.CallByParam(lua.P{Fn: fn, NRet: 1})
	return co.ToBool(-1)
}

func verdict(L *lua.LState, fn lua.LValue) bool {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return L.ToBool(-1)
}

func okOnlyCallerCloses(fn lua.LValue) bool {
	L := lua.NewState()
	defer L.Close()
	return verdict(L, fn)
}

type job struct{ L *lua.LState }

func (j *job) run(fn lua.LValue) bool {
	j.L.CallByParam(lua.P{Fn: fn, NRet: 1})
	return j.L.ToBool(-1)
}

func (j *job) close() { j.L.Close() }

func okShortLivedOwner(fn lua.LValue) bool {
	j := &job{L: lua.NewState()}
	defer j.close()
	return j.run(fn)
}

func withState(use func(*lua.LState) error) error {
	L := lua.NewState()
	defer L.Close()
	return use(L)
}

func okLentState(fn lua.LValue) (answer lua.LValue, err error) {
	err = withState(func(L *lua.LState) error {
		if err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}); err != nil {
			return err
		}
		answer = L.Get(-1)
		return nil
	})
	return answer, err
}
