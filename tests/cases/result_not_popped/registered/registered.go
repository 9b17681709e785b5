package registered

import lua "github.com/yuin/gopher-lua"

// The host runs these when it likes.
var routes = map[string]func() bool{}

func addRoute(path string, route func() bool) { routes[path] = route }

func Dispatch(path string) bool {
	route, isKnown := routes[path]
	return isKnown && route()
}

func onRoute(L *lua.LState) int {
	fn := L.CheckFunction(2)
	addRoute(L.CheckString(1), func() bool {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
		return L.ToBool(-1)
	})
	return 0
}

// Only another callback runs these.
var filters, checks []func() bool

func addFilter(filter func() bool) { filters = append(filters, filter) }

func CountFilters() int { return len(filters) }

func onFilter(L *lua.LState) int {
	fn := L.CheckFunction(1)
	addFilter(func() bool { // caller is assumed
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func onCheck(L *lua.LState) int {
	fn := L.CheckFunction(1)
	checks = append(checks, func() bool { // caller is assumed
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func applyAll() {
	for _, each := range append(checks, filters...) {
		each()
	}
}

func apply(L *lua.LState) int {
	applyAll()
	return 0
}

// These are kept in a field.
type Clock struct{ chimes []func() bool }

func (c *Clock) addChime(chime func() bool) { c.chimes = append(c.chimes, chime) }

func (c *Clock) onChime(L *lua.LState) int {
	fn := L.CheckFunction(1)
	c.addChime(func() bool {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
		return L.ToBool(-1)
	})
	return 0
}

// This clock ends with the callback.
func rehearse(L *lua.LState) int {
	fn, clock := L.CheckFunction(1), &Clock{}
	clock.addChime(func() bool { // caller is assumed
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	clock.Chime()
	return 0
}

func (c *Clock) Chime() {
	for _, chime := range c.chimes {
		chime()
	}
}

func Noon(c *Clock) { c.Chime() }

// The callback takes it out again.
var watcher func() bool

func watch(with func() bool) { watcher = with }

func unwatch() { watcher = nil }

func Notify() bool { return watcher != nil && watcher() }

func watching(L *lua.LState) int {
	fn := L.CheckFunction(1)
	watch(func() bool { // caller is assumed
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	defer unwatch()
	L.CallByParam(lua.P{Fn: L.CheckFunction(2)})
	return 0
}

// Each run has a state of its own.
var finishers []func() bool

func addFinisher(finisher func() bool) { finishers = append(finishers, finisher) }

func onFinish(L *lua.LState) int {
	fn := L.CheckFunction(1)
	addFinisher(func() bool { // caller is undecided
		L.CallByParam(lua.P{Fn: fn, NRet: 1})
		return L.ToBool(-1)
	})
	return 0
}

func RunScript(path string) {
	L := lua.NewState()
	defer L.Close()
	finishers = nil
	L.Register("on_finish", onFinish)
	L.DoFile(path)
	for _, finisher := range finishers {
		finisher()
	}
}

// An object behind an interface.
type Judge interface{ Approves() bool }

var judges []Judge

type scriptedJudge struct {
	vm *lua.LState
	fn lua.LValue
}

func (j *scriptedJudge) Approves() bool {
	j.vm.CallByParam(lua.P{Fn: j.fn, NRet: 1}) // want result-not-popped
	return j.vm.ToBool(-1)
}

func addJudge(L *lua.LState) int {
	judges = append(judges, &scriptedJudge{L, L.CheckFunction(1)})
	return 0
}

func IsApproved() bool { return judges[0].Approves() }

type Critic interface{ Likes() bool }

var critics []Critic

type scriptedCritic struct {
	vm *lua.LState
	fn lua.LValue
}

func (c *scriptedCritic) Likes() bool { // caller is assumed
	c.vm.CallByParam(lua.P{Fn: c.fn, NRet: 1})
	return c.vm.ToBool(-1)
}

func addCritic(L *lua.LState) int {
	critics = append(critics, &scriptedCritic{L, L.CheckFunction(1)})
	return 0
}

func rank(L *lua.LState) int {
	L.Push(lua.LBool(critics[0].Likes()))
	return 1
}

// A helper of the host takes the result.
var makers []func()

func addMaker(maker func()) { makers = append(makers, maker) }

func onMake(L *lua.LState) int {
	fn := L.CheckFunction(1)
	addMaker(func() { L.CallByParam(lua.P{Fn: fn, NRet: 1}) }) // caller is undecided
	return 0
}

func drop(L *lua.LState) { L.Pop(1) }

func Make(L *lua.LState) {
	makers[0]()
	drop(L)
}
