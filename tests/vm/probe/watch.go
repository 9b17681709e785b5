package probe

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"example.com/vm/input"
)

// origin says how a slot came to be on the stack.
type origin int

const (
	given  origin = iota // there on entry: an argument, or a slot of the Go caller's caller
	kept                 // made part of the frame by SetTop, or put there by the VM itself
	pushed               // by Push or Insert
	result               // of a call
)

type slot struct {
	origin   origin
	call     int // how many calls had been made when it appeared
	site     string
	reads    int
	function bool
	optional bool // one of an open-ended list of results
}

// State forwards to the real state, and notes the history of each slot.
// How many slots there are is always the VM's answer, never a prediction.
type State struct{ *lua.LState }

// On stands in for the state wherever a program uses its stack.
func On(L *lua.LState, site string) State {
	run.site = site
	if L != run.state {
		run.stop(wrong, "captured-state")
	}
	run.resize(kept)
	return State{L}
}

// NewState stands in for lua.NewState.
func NewState() *lua.LState {
	run.dropped = true
	return run.state
}

// Step is called wherever a program could go round for ever, as a shrunk one may.
func Step() {
	if run.steps++; run.steps > maxSteps {
		run.verdict = right
		run.stop(unclear, "never ends")
	}
}

func (r *trial) resize(added origin) {
	top := r.state.GetTop()
	r.slots = r.slots[:min(top, len(r.slots))]
	for len(r.slots) < top {
		r.slots = append(r.slots, &slot{origin: added, call: len(r.calls), site: r.site})
	}
}

// offset turns a Lua index into one for slots. It may lie outside them.
func (r *trial) offset(index int) int {
	if index < 0 {
		return len(r.slots) + index
	}
	return index - 1
}

func (s State) Push(value lua.LValue) {
	if value == nil {
		run.stop(wrong, "push-go-nil")
	}
	s.LState.Push(value)
	run.resize(pushed)
	run.slots[len(run.slots)-1].function = value.Type() == lua.LTFunction
}

func (s State) Insert(value lua.LValue, index int) {
	at := min(max(run.offset(index), 0), len(run.slots))
	s.LState.Insert(value, index)
	run.slots = slices.Insert(run.slots, at, &slot{origin: pushed, call: len(run.calls)})
}

func (s State) Pop(n int) {
	run.judgePop(n)
	s.LState.Pop(n)
	run.resize(kept)
}

func (s State) Remove(index int) {
	at := run.offset(index)
	if at < 0 || at >= len(run.slots) || run.slots[at].origin == given {
		run.stop(unclear, "removes a slot that it did not push")
	}
	s.LState.Remove(index)
	run.slots = slices.Delete(run.slots, at, at+1)
}

func (s State) SetTop(index int) {
	run.heaped = run.heaped || hasHeap(run.slots)
	s.LState.SetTop(index)
	run.slack = false
	run.resize(kept)
	for _, slot := range run.slots {
		if slot.origin == given && index >= 0 && !run.measured {
			slot.origin = kept
		}
	}
}

// GetTop is watched only where its value is kept or returned, not where it is compared.
func (s State) GetTop() int {
	run.measured = true
	return s.LState.GetTop()
}

func (s State) Yield(values ...lua.LValue) int {
	run.yielded = true
	return s.LState.Yield(values...)
}

func (s State) Get(index int) lua.LValue {
	run.judgeRead(index)
	return s.LState.Get(index)
}

func (s State) ToString(index int) string {
	run.judgeRead(index)
	return s.LState.ToString(index)
}

func (s State) ToBool(index int) bool {
	run.judgeRead(index)
	return s.LState.ToBool(index)
}

func (s State) CheckAny(index int) lua.LValue {
	run.judgeRead(index)
	return s.LState.CheckAny(index)
}

func (s State) Call(nargs, nret int) {
	base := run.judgeCallee(nargs)
	s.LState.Call(nargs, nret)
	run.called(base, nret, nil)
}

func (s State) PCall(nargs, nret int, handler *lua.LFunction) error {
	base := run.judgeCallee(nargs)
	return run.called(base, nret, s.LState.PCall(nargs, nret, handler))
}

func (s State) CallByParam(params lua.P, args ...lua.LValue) error {
	return run.called(len(run.slots), params.NRet, s.LState.CallByParam(params, args...))
}

func (s State) DoString(source string) error {
	excused := run.slack && !run.script
	err := run.called(len(run.slots), lua.MultRet, s.LState.DoString(source))
	run.script = !excused
	return err
}

func hasHeap(slots []*slot) bool {
	pushes := map[string]int{}
	for _, s := range slots {
		if s.origin == pushed {
			pushes[s.site]++
			if pushes[s.site] == input.Longest {
				return true
			}
		}
	}
	return false
}

// called takes whatever the VM has left above base as the results of a call.
func (r *trial) called(base, nret int, err error) error {
	r.calls = append(r.calls, nil)
	r.slots = r.slots[:base]
	r.piled = r.piled || slices.ContainsFunc(r.slots, func(s *slot) bool { return s.site == r.site })
	r.heaped = r.heaped || hasHeap(r.slots)
	r.resize(result)
	results := slices.Clone(r.slots[base:])
	r.open = nret == lua.MultRet && err == nil
	r.slack, r.script = r.slack && !r.script || r.open, false
	for _, slot := range results {
		slot.optional = r.open
	}
	r.calls[len(r.calls)-1] = results
	return err
}
