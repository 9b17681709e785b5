package probe

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

type verdict string

const (
	right verdict = "right"
	wrong verdict = "wrong"
	// The rules allow a finding and allow silence.
	unclear verdict = "unclear"
)

// trial is one run of a program on one input.
type trial struct {
	state    *lua.LState
	callback bool
	slots    []*slot
	calls    [][]*slot // the results of each
	measured bool      // a count may derive from GetTop
	yielded  bool
	dropped  bool // the program made the state, so leftovers go with it
	open     bool // the last call succeeded, with an open-ended list of results
	slack    bool // such results may still lie on the stack
	script   bool // and they are a script's, which excuse nothing after the next call
	steps    int
	piled    bool   // a call found results of its own from an earlier turn of a loop
	heaped   bool   // a call or a reset found a value that each turn of the longest loop had pushed
	site     string // where the stack was last used; it names the choices of a callee
	verdict  verdict
	reason   string // the rule that is broken, or why the run is unclear
}

var run *trial

// Values of these types may have a __call metamethod of their own.
var mayHaveCall = []lua.LValueType{lua.LTTable, lua.LTUserData}

// rule records the first thing that is amiss; what follows it is only its consequence.
func (r *trial) rule(v verdict, reason string) {
	if r.verdict == right {
		r.verdict, r.reason = v, reason
	}
}

func (r *trial) stop(v verdict, reason string) {
	r.rule(v, reason)
	panic(reason)
}

// lacks is for a fault that more results would have averted. After an open-ended
// call, the program may know better than pushcheck how many its script returns.
func (r *trial) lacks(reason string) {
	if r.slack {
		r.rule(unclear, "counts on open-ended results")
	}
	r.rule(wrong, reason)
}

func isOwn(s *slot) bool    { return s.origin != given }
func isRead(s *slot) bool   { return s.reads > 0 }
func isUnread(s *slot) bool { return s.reads == 0 }
func isGiven(s *slot) bool  { return s.origin == given }

func (r *trial) resultsOf(s *slot) []*slot { return r.calls[s.call-1] }

func (r *trial) judgeRead(index int) {
	at := r.offset(index)
	exists := at >= 0 && at < len(r.slots)
	if exists {
		r.slots[at].reads++
	}
	switch {
	case index > 0 || len(r.calls) == 0:
	case !exists || isGiven(r.slots[at]):
		r.lacks("read-missing-result")
	case r.slots[at].call < len(r.calls) && !r.open:
		r.rule(unclear, "reads its own slot from before the last call")
	}
}

func (r *trial) judgePop(n int) {
	underflows := n > len(r.slots)
	if n <= 0 || !underflows && !slices.ContainsFunc(r.slots[len(r.slots)-n:], isGiven) {
		return
	}
	switch {
	case !r.callback && len(r.calls) > 0:
		r.lacks("pop-underflow")
	case !r.callback || underflows || len(r.calls) > 0:
		r.rule(unclear, "pops what its own caller may have supplied")
	}
}

// judgeCallee returns the offset of the slot that a call with nargs takes for its function.
func (r *trial) judgeCallee(nargs int) int {
	at := len(r.slots) - nargs - 1
	switch {
	case at < 0 || isGiven(r.slots[at]):
		if !r.callback && slices.ContainsFunc(r.slots, isOwn) {
			r.lacks("call-arity")
		}
		r.stop(unclear, "calls what its own caller may have supplied")
	case r.slots[at].origin != pushed, slices.Contains(mayHaveCall, r.state.Get(at+1).Type()):
		r.stop(unclear, "calls a value that may be callable")
	case r.state.Get(at+1).Type() != lua.LTFunction:
		r.stop(wrong, "call-arity")
	}
	return at
}

// judgeReturn compares the count that a callback returns with its frame.
func (r *trial) judgeReturn(count int) {
	r.resize(kept)
	r.judgeOrder()
	top := len(r.slots)
	switch {
	case r.yielded:
		if count >= 0 {
			r.rule(wrong, "yield-not-returned")
		}
	case count < 0 && slices.ContainsFunc(r.slots, isOwn):
		r.rule(unclear, "yields its frame without Yield")
	case count < 0:
		r.lacks("negative-return")
	case count > top:
		r.rule(wrong, "return-too-high")
	default:
		r.judgeDropped(r.slots[:top-count], r.slots[top-count:])
		r.judgeReturned(r.slots[top-count:])
	}
}

func (r *trial) judgeDropped(dropped, returned []*slot) {
	for at, s := range dropped {
		switch {
		case isRead(s), r.isObjectAbove(at, len(dropped)):
		case s.origin == pushed && s.call > 0:
			r.lacks("return-too-low")
		case s.origin == pushed:
			r.rule(wrong, "return-too-low")
		case s.origin != result || len(returned) == 0 || !slices.Contains(r.resultsOf(s), returned[0]):
		case s.optional:
			r.rule(unclear, "returns some of an open-ended list of results")
		default:
			r.rule(wrong, "return-too-low")
		}
	}
}

// isObjectAbove tells whether Lua gets the very object in a dropped slot all the same.
func (r *trial) isObjectAbove(at, dropped int) bool {
	value := r.state.Get(at + 1)
	if value.Type() != lua.LTTable && value.Type() != lua.LTUserData {
		return false
	}
	for above := dropped; above < len(r.slots); above++ {
		if r.state.Get(above+1) == value {
			return true
		}
	}
	return false
}

func (r *trial) judgeReturned(returned []*slot) {
	switch {
	case !slices.ContainsFunc(returned, isGiven):
	case r.measured && len(returned) == len(r.slots):
		r.judgeWholeFrame()
	case r.measured:
		r.rule(unclear, "returns an argument, by a count that may derive from GetTop")
	case isGiven(returned[len(returned)-1]):
		r.rule(wrong, "returns-argument")
	default:
		r.rule(wrong, "return-too-high")
	}
}

// judgeWholeFrame lets a callback return its arguments, but not as if it had pushed them.
func (r *trial) judgeWholeFrame() {
	switch {
	case isGiven(r.slots[len(r.slots)-1]):
	case isGiven(r.slots[0]) && isRead(r.slots[0]):
		r.rule(wrong, "return-too-high")
	default:
		r.rule(unclear, "returns arguments that it may never be given")
	}
}

func (r *trial) judgeOrder() {
	for _, results := range r.calls {
		readTwice := slices.ContainsFunc(results, func(s *slot) bool { return s.reads > 1 })
		if readTwice && slices.ContainsFunc(results, isUnread) {
			r.rule(wrong, "result-order")
		}
	}
}

// judgeLeftovers looks at what a Go caller leaves on a state that lives on.
func (r *trial) judgeLeftovers() {
	r.judgeOrder()
	stray := false
	for _, s := range r.slots {
		switch {
		case r.dropped || s.origin == given || s.origin == kept:
		case s.optional && !slices.ContainsFunc(r.resultsOf(s), isRead):
		case s.origin == pushed && (!s.function || s.call < len(r.calls)):
			stray = true
		default:
			r.rule(wrong, "result-not-popped")
		}
	}
	if stray {
		r.rule(unclear, "leaves a value that is neither a result nor pushed for a call")
	}
	if r.heaped || hasHeap(r.slots) { // a longer input fills the registry, whatever is reset after the loop
		r.rule(wrong, "result-not-popped")
	}
	if r.piled {
		r.rule(unclear, "results pile up in a loop, and are gone after it")
	}
}

func (r *trial) readsResult() bool {
	return slices.ContainsFunc(slices.Concat(r.calls...), isRead)
}
