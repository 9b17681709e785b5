// No function below the wrappers touches a stack itself.
package onlyhelpers

import lua "github.com/yuin/gopher-lua"

type engine struct{ vm *lua.LState }

func (e *engine) ask(name string, results int) {
	e.vm.CallByParam(lua.P{Fn: e.vm.GetGlobal(name), NRet: results})
}
func (e *engine) notify(name string)         { e.vm.CallByParam(lua.P{Fn: e.vm.GetGlobal(name)}) }
func (e *engine) drop()                      { e.vm.Pop(1) }
func (e *engine) text() string               { return e.vm.ToString(-1) }
func (e *engine) push(value lua.LValue)      { e.vm.Push(value) }
func (e *engine) with(use func(*lua.LState)) { use(e.vm) }
func (e *engine) define(name string, f lua.LGFunction) {
	e.vm.SetGlobal(name, e.vm.NewFunction(f))
}

func dropOne(L *lua.LState)   { L.Pop(1) }
func one(L *lua.LState) int   { return 0 }
func other(L *lua.LState) int { return 0 }

func (e *engine) dropFromAfar() { e.drop() }
func (e *engine) defineOne()    { e.define("run", one) }
func (e *engine) defineOther()  { e.define("run", other) }

func OkTakesWhatItAskedFor(e *engine) string { // caller is balanced
	e.ask("name", 1)
	defer e.drop()
	return e.text()
}

func BadPopsAfterNoResult(e *engine) {
	e.notify("tick")
	e.drop() // want pop-underflow
}

func BadPopsThroughTwoWrappers(e *engine) {
	e.notify("tick")
	e.dropFromAfar() // want pop-underflow
}

func BadPopsInAFunctionThatItHandsOn(e *engine) {
	e.notify("tick")
	e.with(dropOne) // want pop-underflow
}

func BadPopsInALiteral(e *engine) {
	e.notify("tick")
	e.with(func(L *lua.LState) { L.Pop(1) }) // want pop-underflow
}

func BadPopsInAClosure(e *engine) {
	finish := func() { e.drop() } // want pop-underflow
	e.notify("tick")
	finish()
}

func BadPopsThroughAMethodValue(e *engine) {
	drop := e.drop
	e.notify("tick")
	drop() // want pop-underflow
}

func BadPopsThroughAMethodOfTheState(e *engine) {
	pop := e.vm.Pop
	e.notify("tick")
	pop(1) // want pop-underflow
}

func BadPushesNil(e *engine) {
	var value lua.LValue
	e.push(value) // want push-go-nil
}

func BadDefinesTwice(e *engine) {
	e.defineOne()
	e.defineOther() // want duplicate-name
}

func wrap(L *lua.LState, f lua.LGFunction) lua.LValue { return L.NewFunction(f) }

func BadSetsTwice(L *lua.LState, module *lua.LTable) {
	first, second := wrap(L, one), wrap(L, other)
	module.RawSetString("run", first)
	module.RawSetString("run", second) // want duplicate-name
}

func newEngine() *engine {
	e := &engine{vm: lua.NewState()}
	e.defineOne()
	return e
}

func BadDefinesOverItsMaker() {
	e := newEngine()
	e.defineOther() // want duplicate-name
}

func OkMakesTwo() (*engine, *engine) {
	first := newEngine()
	return first, newEngine()
}
