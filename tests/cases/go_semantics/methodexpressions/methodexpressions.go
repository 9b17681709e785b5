// A method expression takes the receiver as its first argument.
package methodexpressions

import lua "github.com/yuin/gopher-lua"

type box struct{ label string }

func (b box) shake(L *lua.LState)  {}
func (b *box) spill(L *lua.LState) { L.Push(lua.LString(b.label)) }

func okPushesNothing(L *lua.LState) int {
	act := box.shake
	act(box{}, L)
	return 0
}

func badForgetsThePush(L *lua.LState) int {
	act := (*box).spill
	act(&box{}, L)
	return 0 // want return-too-low
}

func badExpectsAPush(act func(box, *lua.LState)) lua.LGFunction {
	return func(L *lua.LState) int {
		act(box{}, L)
		return 1 // want return-too-high
	}
}

var shake = badExpectsAPush(box.shake)

func okCallsItDirectly(L *lua.LState) int {
	(*box).spill(&box{}, L)
	box.shake(box{}, L)
	return 1
}

func badForgetsTheDirectPush(L *lua.LState) int {
	(*box).spill(&box{}, L)
	return 0 // want return-too-low
}

func badExpectsADirectPush(L *lua.LState) int {
	box.shake(box{}, L)
	return 1 // want return-too-high
}

type frame struct{ vm *lua.LState }

func (f *frame) count(n int) int {
	f.vm.Push(lua.LNumber(n))
	return 1
}

func okReceiverHoldsTheState(L *lua.LState) int {
	return (*frame).count(&frame{L}, 3)
}

type window struct{ *frame }

func okMethodIsPromoted(L *lua.LState) int { // is undecided
	window.count(window{&frame{L}}, 3)
	return 1
}
