// Package receivers covers finding a helper through the type of its receiver.
package receivers

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

type value interface{ push(*lua.LState) int }

type text string

func (t text) push(L *lua.LState) int {
	L.Push(lua.LString(t))
	return 1
}

type span struct{ from, to int }

func (s span) push(L *lua.LState) int {
	L.Push(lua.LNumber(s.from))
	L.Push(lua.LNumber(s.to))
	return 2
}

type tuple []value

func (t tuple) push(L *lua.LState) (n int) {
	for _, item := range t {
		n += item.push(L)
	}
	return n
}

func okCountsVary(L *lua.LState) int {
	return L.CheckUserData(1).Value.(value).push(L)
}

func okConversion(L *lua.LState) int {
	text(L.CheckString(1)).push(L)
	return 1
}

func okInterfaceOfKnownType(L *lua.LState) int {
	var v value = span{1, 2}
	v.push(L)
	return 2
}

func okTypeSwitchNarrows(L *lua.LState) int {
	switch v := L.CheckUserData(1).Value.(type) {
	case span:
		v.push(L)
		return 2
	case text:
		v.push(L)
		return 1
	}
	return 0
}

var spans = make(chan span)

func okReceived(L *lua.LState) int {
	(<-spans).push(L)
	if s, ok := <-spans; ok {
		s.push(L)
		return 4
	}
	return 2
}

type box[T any] struct{ item T }

func (b *box[T]) pushSelf(L *lua.LState) {
	data := L.NewUserData()
	data.Value = b
	L.Push(data)
}

func okGenericReceiver(L *lua.LState) int {
	(&box[int]{}).pushSelf(L)
	return 1
}

func argument[T any](L *lua.LState, n int) T { return L.CheckUserData(n).Value.(T) }

func getter[T any](get func(T) lua.LValue) lua.LGFunction {
	return func(L *lua.LState) int {
		L.Push(get(argument[T](L, 1)))
		return 1
	}
}

type action func(*lua.LState)

func (a action) twice(L *lua.LState) {
	a(L)
	a(L)
}

func okFunctionTypeMethod(L *lua.LState) int {
	action(func(L *lua.LState) { L.Push(lua.LTrue) }).twice(L)
	return 2
}

func makePusher(L *lua.LState) func(string) {
	return func(s string) { L.Push(lua.LString(s)) }
}

func okReturnedClosure(L *lua.LState) int {
	push := makePusher(L)
	push("a")
	push("b")
	return 2
}

type request struct{ state *lua.LState }

func (r request) State() *lua.LState { return r.state }

func okStateFromGetter(L *lua.LState) int {
	r := request{L}
	r.State().Push(lua.LTrue)
	return 1
}

type session struct{ request *request }

func okStateTwoLevelsDown(L *lua.LState) int {
	s := session{request: &request{state: L}}
	s.request.state.Push(lua.LTrue)
	return 1
}

func pushOnAny(target any) { target.(*lua.LState).Push(lua.LTrue) }

func okStateAsAny(L *lua.LState) int {
	pushOnAny(L)
	return 1
}

func okClosureInField(L *lua.LState) int {
	events := struct{ done func() }{done: func() { L.Push(lua.LTrue) }}
	events.done()
	return 1
}

func okClosureReassigned(L *lua.LState) int {
	push := func() { L.Push(lua.LTrue) }
	n := 1
	if L.ToBool(1) {
		push, n = func() {}, 0
	}
	push()
	return n
}

func pushEach[T any](L *lua.LState, items []T, convert func(T) lua.LValue) int {
	for _, item := range items {
		L.Push(convert(item))
	}
	return len(items)
}

func okGenericWithConverter(L *lua.LState) int {
	return pushEach(L, os.Environ(), func(s string) lua.LValue { return lua.LString(s) })
}

func badGenericWithConverter(L *lua.LState) int {
	L.Push(lua.LTrue)
	return pushEach(L, os.Environ(), func(s string) lua.LValue { return lua.LString(s) }) // want return-too-low
}
