package leaks

import (
	"errors"
	"sync"

	lua "github.com/yuin/gopher-lua"
)

type Rules struct {
	mu sync.Mutex
	L  *lua.LState
	fn *lua.LFunction
}

func (r *Rules) badEarlyReturn() (string, error) {
	if err := r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1, Protect: true}); err != nil { // want result-not-popped
		return "", err
	}
	text, ok := r.L.Get(-1).(lua.LString)
	if !ok {
		return "", errors.New("not a string")
	}
	r.L.Pop(1)
	return string(text), nil
}

func (r *Rules) okPopsBeforeChecking() (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1, Protect: true}); err != nil {
		return "", err
	}
	text, ok := r.L.Get(-1).(lua.LString)
	r.L.Pop(1)
	if !ok {
		return "", errors.New("not a string")
	}
	return string(text), nil
}

// A nil result takes a slot like any other.
func (r *Rules) badPopsOnlyNonNil() lua.LValue {
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1}) // want result-not-popped
	value := r.L.Get(-1)
	if value != lua.LNil {
		r.L.Pop(1)
	}
	return value
}

func (r *Rules) badPopsOneOfTwo() (lua.LValue, lua.LValue) {
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: 2}) // want result-not-popped
	defer r.L.Pop(1)
	return r.L.Get(-2), r.L.Get(-1)
}

func (r *Rules) badSetTopMinusOne() bool {
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1}) // want result-not-popped
	defer r.L.SetTop(-1)
	return r.L.ToBool(-1)
}

func (r *Rules) okSetTopMinusTwo() bool {
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1})
	defer r.L.SetTop(-2)
	return r.L.ToBool(-1)
}

func (r *Rules) badMarkTakenTooLate() bool {
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1}) // want result-not-popped
	defer r.L.SetTop(r.L.GetTop())
	return r.L.ToBool(-1)
}

// The argument of a deferred call is worked out at once, when it is 0.
func (r *Rules) badDeferredCountTooEarly() bool {
	top := r.L.GetTop()
	defer r.L.Pop(r.L.GetTop() - top)
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1}) // want result-not-popped
	return r.L.ToBool(-1)
}

func (r *Rules) okDeferredCountInClosure() bool {
	top := r.L.GetTop()
	defer func() { r.L.Pop(r.L.GetTop() - top) }()
	r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1})
	return r.L.ToBool(-1)
}

func (r *Rules) badContinueSkipsPop(lines []string) (kept []string) {
	for _, line := range lines {
		r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1}, lua.LString(line)) // want result-not-popped
		if !r.L.ToBool(-1) {
			continue
		}
		kept = append(kept, line)
		r.L.Pop(1)
	}
	return kept
}

func (r *Rules) okResetBeforeBreak(hooks []lua.LValue) {
	mark := r.L.GetTop()
	for _, hook := range hooks {
		r.L.CallByParam(lua.P{Fn: hook, NRet: 1})
		if r.L.Get(-1) == lua.LFalse {
			break
		}
		r.L.Pop(1)
	}
	r.L.SetTop(mark)
}

func (r *Rules) badPopOutsideLoop(lines []string) (kept int) {
	if len(lines) == 0 {
		return 0
	}
	for _, line := range lines {
		r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1}, lua.LString(line)) // want result-not-popped
		if r.L.ToBool(-1) {
			kept++
		}
	}
	r.L.Pop(1)
	return kept
}

// Closing the state comes too late for a loop with no end.
func badEndlessLoop(fn lua.LValue, events <-chan string) {
	L := lua.NewState()
	defer L.Close()
	for {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(<-events)) // want result-not-popped
	}
}

func badWorker(fn lua.LValue, events <-chan string, out chan<- bool, stop <-chan struct{}) {
	go func() {
		L := lua.NewState()
		defer L.Close()
		for {
			select {
			case event := <-events:
				L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(event)) // want result-not-popped
				out <- L.ToBool(-1)
			case <-stop:
				return
			}
		}
	}()
}

// The deferred pops wait for the function to end.
func (r *Rules) badDeferInEndlessLoop(events <-chan string, out chan<- bool) {
	for event := range events {
		r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1}, lua.LString(event)) // want result-not-popped
		defer r.L.Pop(1)
		out <- r.L.ToBool(-1)
	}
}

func (r *Rules) okDeferInClosure(events <-chan string, out chan<- bool) {
	for event := range events {
		func() {
			r.L.CallByParam(lua.P{Fn: r.fn, NRet: 1}, lua.LString(event))
			defer r.L.Pop(1)
			out <- r.L.ToBool(-1)
		}()
	}
}

type Resetting struct {
	vm *lua.LState
	fn *lua.LFunction
}

func (r *Resetting) okResetAtLoopStart(events <-chan string, out chan<- bool) {
	for {
		r.vm.SetTop(0)
		r.vm.CallByParam(lua.P{Fn: r.fn, NRet: 1}, lua.LString(<-events))
		out <- r.vm.ToBool(-1)
	}
}

func (r *Resetting) okResetBeforeEachCall() bool {
	r.vm.SetTop(0)
	r.vm.CallByParam(lua.P{Fn: r.fn, NRet: 1})
	return r.vm.ToBool(1)
}

func (r *Rules) badPushesThenGivesUp(name string) error {
	r.L.Push(r.fn) // want result-not-popped
	if name == "" {
		return errors.New("no name")
	}
	r.L.Push(lua.LString(name))
	return r.L.PCall(1, 0, nil)
}
