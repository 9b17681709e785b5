// Package promotedkeys has literals that set the fields of an embedded struct, as Go 1.27 allows.
package promotedkeys

import (
	"sync"

	lua "github.com/yuin/gopher-lua"
)

type counts struct{ results, errors int }

type named struct {
	counts
	name string
}

type reply struct{ named }

func okCountInAPromotedKey(L *lua.LState) int {
	answer := reply{results: 1, name: "yes"}
	L.Push(lua.LString(answer.name))
	return answer.results + answer.errors
}

func badCountInAPromotedKey(L *lua.LState) int {
	answer := reply{results: 2, name: "yes"}
	L.Push(lua.LString(answer.name))
	return answer.results // want return-too-high
}

type request struct {
	lua.P
	label string
}

func OkAsksInAPromotedKey(L *lua.LState, fn lua.LValue) bool {
	call := request{Fn: fn, NRet: 1, label: "check"}
	L.CallByParam(call.P)
	defer L.Pop(1)
	return L.ToBool(-1)
}

func BadForgetsThePromotedKey(L *lua.LState, fn lua.LValue) bool {
	call := request{Fn: fn, label: "check"}
	L.CallByParam(call.P)
	return L.ToBool(-1) // want read-missing-result
}

type step struct{ run func(L *lua.LState) }

type job struct{ step }

var (
	quiet = step{run: func(L *lua.LState) {}}
	loud  = job{run: func(L *lua.LState) { L.Push(lua.LTrue) }}
)

// The field has two values, so it is not known to push nothing.
func (s *step) okMayPush(L *lua.LState) int { // is undecided
	s.run(L)
	return 1
}

type lockedRequest struct {
	sync.Mutex
	request
}

// A key may belong to either struct that is out of sight, so the settings are not known.
func OkAsksInAKeyFromFurtherDown(L *lua.LState, fn lua.LValue) bool { // caller is undecided
	call := lockedRequest{Fn: fn, NRet: 1}
	L.CallByParam(call.P)
	defer L.Pop(1)
	return L.ToBool(-1)
}
