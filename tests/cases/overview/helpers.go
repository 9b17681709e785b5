package overview

import (
	"strconv"

	glua "github.com/yuin/gopher-lua"

	"example.com/cases/overview/stackutil"
)

type state = glua.LState

func fail(L *state, err error) int {
	L.Push(glua.LNil)
	L.Push(glua.LString(err.Error()))
	return 2
}

func okDelegates(L *state) int {
	if _, err := strconv.Atoi(L.CheckString(1)); err != nil {
		return fail(L, err)
	}
	return 0
}

func badIgnoresHelperCount(L *state) int {
	if _, err := strconv.Atoi(L.CheckString(1)); err != nil {
		fail(L, err)
		return 1 // want return-too-low
	}
	return 0
}

func okOtherPackage(L *state) int {
	stackutil.PushAll(L, glua.LTrue, glua.LFalse)
	return 2
}

func badOtherPackage(L *state) int {
	stackutil.PushAll(L, glua.LTrue, glua.LFalse)
	return 3 // want return-too-high
}

func okHelperRaises(L *state) int {
	if L.GetTop() > 0 {
		L.Push(glua.LTrue)
	} else {
		stackutil.Refuse(L, "input")
	}
	return 1
}

func checkTable(L *state) *glua.LTable {
	if table, ok := L.Get(1).(*glua.LTable); ok {
		return table
	}
	L.ArgError(1, "table expected")
	return nil
}

func okNeverNil(L *state) int {
	if checkTable(L) == nil {
		return 1
	}
	return 0
}

func number(L *state) (int, bool) {
	n, err := strconv.Atoi(L.ToString(1))
	if err != nil {
		fail(L, err)
		return 0, false
	}
	return n, true
}

func okHelperPushesOnFailure(L *state) int {
	n, ok := number(L)
	if !ok {
		return 2
	}
	L.Push(glua.LNumber(n))
	return 1
}

// The pushes are the arguments of the callback it hands over to.
func okSuppliesArguments(L *state) int {
	L.SetTop(0)
	L.Push(glua.LNumber(1))
	L.Push(glua.LNumber(2))
	return okSum(L)
}

type cache struct{}

func (cache) get(L *state) { L.Push(glua.LTrue) }

type store struct{}

func (store) get(L *state) glua.LValue { return L.GetGlobal("x") }

func okMethodByReceiver(L *state) int {
	var s store
	L.Push(s.get(L))
	return 1
}

func badMethodByReceiver(L *state) int {
	var c cache
	c.get(L)
	return 0 // want return-too-low
}

type queue struct{}

func (queue) Push(any) {}

func okUnrelatedPush(L *state) int {
	var q queue
	q.Push(L.Get(1))
	return 0
}

func okOtherState(L *state) int {
	sandbox := glua.NewState()
	defer sandbox.Close()
	sandbox.Push(glua.LTrue)
	return 0
}

var hook func(*state)

// Nothing shows what hook pushes: undecided, and so no finding.
func okUnknownHelper(L *state) int { // is undecided
	hook(L)
	return 1
}

// Right on the main thread; a coroutine that calls it gets a stray value.
func badCaptured(L *state) {
	L.Register("now", func(*state) int {
		L.Push(glua.LNumber(0)) // want captured-state
		return 1
	})
}

// A callback's signature, but Go only ever calls it for its value.
func retries(L *state) int { // is not-a-callback
	return L.OptInt(1, 0) + 3
}

func okUsesRetries(L *state) int {
	L.Push(glua.LNumber(retries(L)))
	return 1
}

func define(L *state, name string, body func(L *state, name string) int) {
	L.Register(name, func(L *state) int { return body(L, name) })
}

// Not a callback's signature, but its count is what the VM receives.
func badWrapped(L *state) {
	define(L, "whoami", func(L *state, name string) int {
		L.Push(glua.LString(name))
		return 0 // want return-too-low
	})
}
