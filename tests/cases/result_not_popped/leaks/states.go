package leaks

import (
	"net/http"

	lua "github.com/yuin/gopher-lua"
)

var shared = lua.NewState()

func okGlobal(fn lua.LValue) bool {
	shared.CallByParam(lua.P{Fn: fn, NRet: 1})
	defer shared.Pop(1)
	return shared.ToBool(-1)
}

func badGlobal(fn lua.LValue) bool {
	shared.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
	return shared.ToBool(-1)
}

func OkParameter(L *lua.LState, fn lua.LValue) bool {
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	defer L.Pop(1)
	return L.ToBool(-1)
}

func BadParameter(L *lua.LState, fn lua.LValue) bool {
	L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
	return L.ToBool(-1)
}

type Embedded struct{ *lua.LState }

func (e Embedded) okTwoSpellings(fn lua.LValue) bool {
	e.CallByParam(lua.P{Fn: fn, NRet: 1})
	defer e.LState.Pop(1)
	return e.ToBool(-1)
}

func (e Embedded) badEmbedded(fn lua.LValue) bool {
	e.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
	return e.ToBool(-1)
}

func (r *Rules) State() *lua.LState { return r.L }

func (r *Rules) okGetter() bool {
	r.State().CallByParam(lua.P{Fn: r.fn, NRet: 1})
	defer r.L.Pop(1)
	return r.State().ToBool(-1)
}

func (r *Rules) okAlias() bool {
	L := r.L
	L.CallByParam(lua.P{Fn: r.fn, NRet: 1})
	defer r.L.Pop(1)
	return L.ToBool(-1)
}

type Plugins struct {
	byName map[string]*Rules
	states []*lua.LState
}

func (p *Plugins) okIndexed(i int, fn lua.LValue) bool {
	p.states[i].CallByParam(lua.P{Fn: fn, NRet: 1})
	defer p.states[i].Pop(1)
	return p.states[i].ToBool(-1)
}

func (p *Plugins) okEach() (votes int) {
	for _, plugin := range p.byName {
		if plugin.L.CallByParam(lua.P{Fn: plugin.fn, NRet: 1, Protect: true}) != nil {
			continue
		}
		votes += plugin.L.ToInt(-1)
		plugin.L.Pop(1)
	}
	return votes
}

func (p *Plugins) badEach() (votes int) {
	for _, plugin := range p.byName {
		plugin.L.CallByParam(lua.P{Fn: plugin.fn, NRet: 1}) // want result-not-popped
		votes += plugin.L.ToInt(-1)
	}
	return votes
}

func (p *Plugins) badLookedUp(name string) int {
	plugin := p.byName[name]
	plugin.L.CallByParam(lua.P{Fn: plugin.fn, NRet: 1}) // want result-not-popped
	return plugin.L.ToInt(-1)
}

func okStatePerRequest(fn lua.LValue) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		L := lua.NewState()
		defer L.Close()
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		w.WriteHeader(L.ToInt(-1))
	}
}
