package hiddencall

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

type Tree struct{ left *Tree }

type Garden struct{ vm *lua.LState }

// The call lies behind helpers that call each other.
func leaf(L *lua.LState) bool {
	L.CallByParam(lua.P{Fn: L.GetGlobal("leaf"), NRet: 1}) // want result-not-popped
	return L.ToBool(-1)
}

func branch(L *lua.LState, t *Tree) {
	if t.left == nil {
		leaf(L)
		return
	}
	climb(L, t)
}

func climb(L *lua.LState, t *Tree) { branch(L, t.left) }

func (g *Garden) Climb(t *Tree) { climb(g.vm, t) }

func bud(L *lua.LState) bool { // caller is hands-over
	L.CallByParam(lua.P{Fn: L.GetGlobal("bud"), NRet: 1})
	return L.ToBool(-1)
}

func twig(L *lua.LState, t *Tree) {
	if t.left == nil {
		bud(L)
		return
	}
	prune(L, t)
}

func prune(L *lua.LState, t *Tree) { twig(L, t.left) }

func (g *Garden) Prune(t *Tree) {
	defer g.vm.SetTop(g.vm.GetTop())
	prune(g.vm, t)
}

// A join loses which state the helper uses.
type tool struct{ vm *lua.LState }

type Shed struct{ tools []*tool }

func (s *Shed) borrow() (*tool, error) {
	if n := len(s.tools); n > 0 {
		last := s.tools[n-1]
		s.tools = s.tools[:n-1]
		return last, nil
	}
	return &tool{vm: lua.NewState()}, nil
}

func dig(s *Shed) bool {
	t, err := s.borrow()
	if err != nil {
		return false
	}
	defer func() { s.tools = append(s.tools, t) }()
	t.vm.CallByParam(lua.P{Fn: t.vm.GetGlobal("dig"), NRet: 1}) // want result-not-popped
	return t.vm.ToBool(-1)
}

func DigAll(s *Shed, beds []string) {
	for range beds {
		dig(s)
	}
}

// A literal makes the call, and only a panic before it would leave the function pushed.
func (g *Garden) Water() (err error) { // caller is assumed
	g.vm.Push(g.vm.GetGlobal("water"))
	func() {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("%v", cause)
			}
		}()
		err = g.vm.PCall(0, 0, nil)
	}()
	return err
}

func (g *Garden) mow(isWet bool) {
	g.vm.Push(g.vm.GetGlobal("mow")) // want result-not-popped
	if isWet {
		return
	}
	func() { g.vm.Call(0, 0) }()
}

func (g *Garden) Mow(weather string) {
	isWet := weather == "rain"
	g.mow(isWet)
}

// No path gets to the call.
const isTraced = false

func trace(L *lua.LState) bool { // caller is hands-over
	L.CallByParam(lua.P{Fn: L.GetGlobal("trace"), NRet: 1})
	return L.ToBool(-1)
}

func (g *Garden) Rest() {
	if isTraced {
		trace(g.vm)
	}
}
