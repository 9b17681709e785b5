// Package resets covers states that other code empties or replaces.
package resets

import lua "github.com/yuin/gopher-lua"

type Game struct{ VM *lua.LState }

func (g *Game) EndFrame() { g.VM.SetTop(0) }

func (g *Game) OkResetEachFrame(fn lua.LValue) bool {
	g.VM.CallByParam(lua.P{Fn: fn, NRet: 1})
	return g.VM.ToBool(-1)
}

// Its field has the name of the one in Game, but nothing empties it.
type Editor struct{ VM *lua.LState }

func (e *Editor) BadOnlyTheOtherIsReset(fn lua.LValue) bool {
	e.VM.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
	return e.VM.ToBool(-1)
}

var Console = lua.NewState()

func ClearConsole() { Console.Pop(Console.GetTop()) }

func OkGlobalIsEmptied(fn lua.LValue) string {
	Console.CallByParam(lua.P{Fn: fn, NRet: 1})
	return Console.ToString(-1)
}

type Mailer struct{ filter *lua.LState }

// Nothing else empties it, and this function does so on one path only.
func (m *Mailer) BadResetsOnlyOnFailure(fn lua.LValue) bool {
	if m.filter.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true}) != nil { // want result-not-popped
		m.filter.SetTop(0)
		return false
	}
	return m.filter.ToBool(-1)
}

type Sandbox struct{ current *lua.LState }

func (s *Sandbox) OkReplacedAfterUse(fn lua.LValue) bool {
	s.current.CallByParam(lua.P{Fn: fn, NRet: 1})
	allowed := s.current.ToBool(-1)
	s.current = lua.NewState()
	return allowed
}

func OkReleasedByAFunctionValue(L *lua.LState, fn lua.LValue, release func(*lua.LState) error) (bool, error) { // caller is undecided
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	allowed := L.ToBool(-1)
	return allowed, release(L)
}

type Pool struct{ idle []*lua.LState }

func (p *Pool) take() *lua.LState {
	if len(p.idle) == 0 {
		return lua.NewState()
	}
	L := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return L
}

func (p *Pool) OkNewOrUsed(fn lua.LValue) bool {
	L := p.take()
	L.CallByParam(lua.P{Fn: fn, NRet: 1})
	allowed := L.ToBool(-1)
	L.Pop(1)
	p.idle = append(p.idle, L)
	return allowed
}

func (p *Pool) BadNewOrUsed(fn lua.LValue) bool {
	L := p.take()
	L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
	allowed := L.ToBool(-1)
	p.idle = append(p.idle, L)
	return allowed
}

func BadLeavesFunctionAndArgument(L *lua.LState, fn lua.LValue, name string) bool {
	L.Push(fn) // want result-not-popped
	L.Push(lua.LString(name))
	if name == "" {
		return false
	}
	L.Call(1, 1)
	defer L.Pop(1)
	return L.ToBool(-1)
}
