package helpers

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"example.com/cases/return_too_low/helpers/reply"
)

type results struct {
	L *lua.LState
	n int
}

func newResults(L *lua.LState) *results { return &results{L: L} }

func (r *results) add(value lua.LValue) *results {
	r.L.Push(value)
	r.n++
	return r
}

func okHeldState(L *lua.LState) int {
	newResults(L).add(lua.LTrue).add(lua.LFalse)
	return 2
}

func badHeldState(L *lua.LState) int {
	newResults(L).add(lua.LTrue).add(lua.LFalse)
	return 1 // want return-too-low
}

func okStateAssignedToField(L *lua.LState) int {
	var r results
	r.L = L
	r.add(lua.LTrue)
	return 1
}

type shape interface{ pushArea(*lua.LState) }

type square struct{ side float64 }

func (s square) pushArea(L *lua.LState) { L.Push(lua.LNumber(s.side * s.side)) }

type circle struct{ radius float64 }

func (c *circle) pushArea(L *lua.LState) { L.Push(lua.LNumber(math.Pi * c.radius * c.radius)) }

type tile struct{ square }

func okEveryImplementation(L *lua.LState) int {
	L.CheckUserData(1).Value.(shape).pushArea(L)
	return 1
}

func badEveryImplementation(L *lua.LState) int {
	L.CheckUserData(1).Value.(shape).pushArea(L)
	return 0 // want return-too-low
}

func okPromotedMethod(L *lua.LState) int {
	tiles := map[string][]*tile{}
	tiles["floor"][0].pushArea(L)
	return 1
}

var getters = map[string]func(*lua.LState, *point){
	"x": func(L *lua.LState, p *point) { L.Push(lua.LNumber(p.x)) },
	"y": func(L *lua.LState, p *point) { L.Push(lua.LNumber(p.y)) },
}

func okDispatchTable(L *lua.LState) int {
	if get, ok := getters[L.CheckString(2)]; ok {
		get(L, checkPoint(L))
		return 1
	}
	return 0
}

func badDispatchTable(L *lua.LState) int {
	if get := getters[L.CheckString(2)]; get != nil {
		get(L, checkPoint(L))
	}
	return 1 // want returns-argument
}

var commands = map[string]lua.LGFunction{"held": okHeldState, "area": okEveryImplementation}

func okDispatchesCallbacks(L *lua.LState) int {
	if command, ok := commands[L.CheckString(1)]; ok {
		L.Remove(1)
		return command(L)
	}
	return 0
}

func okChosenFunction(L *lua.LState) int {
	push := square{1}.pushArea
	if L.ToBool(1) {
		push = (&circle{1}).pushArea
	}
	push(L)
	return 1
}

func (p *point) okMethodCallback(L *lua.LState) int {
	return reply.Numbers(L, p.x, p.y)
}

func (p *point) badMethodCallback(L *lua.LState) int {
	reply.Numbers(L, p.x, p.y)
	return 1 // want return-too-low
}
