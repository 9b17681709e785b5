package main

import (
	"net/http"
	"os"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

type Engine struct{ loads, jobs, stops []func() bool }

// A loop runs each of these once.
var exits []func() bool

func addExits(hook func() bool) { exits = append(exits, hook) }

func onExits(L *lua.LState) int {
	fn := L.CheckFunction(1)
	addExits(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

// The loop has another state in each turn.
func (e *Engine) addLoads(hook func() bool) { e.loads = append(e.loads, hook) }

func (e *Engine) onLoads(L *lua.LState) int {
	fn := L.CheckFunction(1)
	e.addLoads(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

var engines []*Engine

// A library need not call a function often.
var probes []func() bool

func addProbes(hook func() bool) { probes = append(probes, hook) }

func onProbes(L *lua.LState) int {
	fn := L.CheckFunction(1)
	addProbes(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

// Only the last turn runs these.
var quits []func() bool

func addQuits(hook func() bool) { quits = append(quits, hook) }

func onQuits(L *lua.LState) int {
	fn := L.CheckFunction(1)
	addQuits(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

// These run for each request, and in each turn.
var pages []func() bool

func addPages(hook func() bool) { pages = append(pages, hook) }

func onPages(L *lua.LState) int {
	fn := L.CheckFunction(1)
	addPages(func() bool {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
		return L.ToBool(-1)
	})
	return 0
}

func serve(http.ResponseWriter, *http.Request) { pages[0]() }

var ticks []func() bool

func addTicks(hook func() bool) { ticks = append(ticks, hook) }

func onTicks(L *lua.LState) int {
	fn := L.CheckFunction(1)
	addTicks(func() bool {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
		return L.ToBool(-1)
	})
	return 0
}

func main() {
	for _, e := range engines {
		e.loads[0]()
	}
	slices.ContainsFunc(os.Args, func(string) bool { return probes[0]() })
	http.HandleFunc("/", serve)
	for {
		ticks[0]()
		if len(os.Args) > 1 {
			quits[0]()
			break
		}
	}
	for at := len(exits) - 1; at >= 0; at-- {
		exits[at]()
	}
}

// Each job has an engine of its own.
func (e *Engine) addJobs(hook func() bool) { e.jobs = append(e.jobs, hook) }

func (e *Engine) onJobs(L *lua.LState) int {
	fn := L.CheckFunction(1)
	e.addJobs(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func RunJob(newEngine func() *Engine) {
	e := newEngine()
	e.jobs[0]()
}

// These are dropped once they have run.
func (e *Engine) addStops(hook func() bool) { e.stops = append(e.stops, hook) }

func (e *Engine) onStops(L *lua.LState) int {
	fn := L.CheckFunction(1)
	e.addStops(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func (e *Engine) Stop() {
	e.stops[0]()
	e.stops = nil
}
