// Package probe runs programs on GopherLua, on every input, and judges what
// they do to the stack by pushcheck's rules.
package probe

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"reflect"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"example.com/vm/input"
)

const (
	maxRuns  = 20000
	maxSteps = 100000
)

// Program has either Callback or Caller.
type Program struct {
	// Callback is given the main state. What it returns runs on another, as in a coroutine.
	Callback func(*lua.LState) lua.LGFunction
	Caller   func(*lua.LState)
	// Each frame is a stack to start from, spelt with t for true and f for false.
	Frames []string
}

// Observation sums up all the runs of a program.
type Observation struct {
	Verdict verdict  `json:"verdict"`
	Reason  string   `json:"reason"`
	Input   []string `json:"input"`   // of the shortest run with that verdict
	Outcome string   `json:"outcome"` // of that run
	Broken  []string `json:"broken"`  // the first rule that each wrong run broke
	Returns []int    `json:"returns"` // every count that the callback returned
}

// Main prints the observations, and the methods of *LState, as JSON.
func Main(programs []Program) {
	observations := make([]Observation, len(programs))
	for i, program := range programs {
		observations[i] = program.observe()
	}
	stateType := reflect.TypeFor[*lua.LState]()
	methods := make([]string, stateType.NumMethod())
	for i := range methods {
		methods[i] = stateType.Method(i).Name
	}
	answer := map[string]any{"observations": observations, "methods": methods}
	if err := json.NewEncoder(os.Stdout).Encode(answer); err != nil {
		log.Fatal(err)
	}
}

func (p Program) observe() Observation {
	seen := Observation{Verdict: right, Input: []string{}, Broken: []string{}, Returns: []int{}}
	readsResult := false
	complete := input.Explore(maxRuns, func() {
		outcome := p.try(func(count int) {
			if !slices.Contains(seen.Returns, count) {
				seen.Returns = append(seen.Returns, count)
			}
		})
		readsResult = readsResult || run.readsResult()
		if run.verdict == wrong && !slices.Contains(seen.Broken, run.reason) {
			seen.Broken = append(seen.Broken, run.reason)
		}
		if run.verdict == right || run.verdict == unclear && seen.Verdict == wrong {
			return
		}
		if choices := input.Describe(); run.verdict != seen.Verdict || len(choices) < len(seen.Input) {
			seen.Verdict, seen.Reason, seen.Input, seen.Outcome = run.verdict, run.reason, choices, outcome
		}
	})
	if !complete && seen.Verdict == right {
		seen.Verdict, seen.Reason = unclear, "too many inputs"
	}
	if seen.Reason == "result-not-popped" && !readsResult {
		seen.Verdict, seen.Reason = unclear, "may be a wrapper whose callers pop"
	}
	slices.Sort(seen.Returns)
	return seen
}

// try runs the program once, on a fresh state, and says how that ended.
func (p Program) try(returned func(count int)) (outcome string) {
	L := newState()
	run = &trial{state: L, callback: p.Callback != nil, verdict: right}
	defer func() {
		if cause := recover(); cause != nil {
			outcome, _, _ = strings.Cut(fmt.Sprint("panics: ", cause), "\n")
		}
	}()
	var frame []lua.LValue
	for _, letter := range input.Choose("frame", p.Frames...) {
		frame = append(frame, lua.LBool(letter == 't'))
	}
	if p.Caller != nil {
		for _, value := range frame {
			L.Push(value)
		}
		run.resize(given)
		p.Caller(L)
		run.judgeLeftovers()
		return fmt.Sprintf("top goes from %d to %d", len(frame), L.GetTop())
	}
	callback := L.NewFunction(func(L *lua.LState) int {
		run.resize(given)
		count := p.Callback(mainState)(L)
		returned(count)
		outcome = fmt.Sprintf("returns %d, as top goes from %d to %d", count, len(frame), L.GetTop())
		run.judgeReturn(count)
		return count
	})
	// As under a script, the callback has a frame below its own.
	caller := L.NewFunction(func(L *lua.LState) int {
		_ = L.CallByParam(lua.P{Fn: callback, NRet: lua.MultRet}, frame...)
		return 0
	})
	err := L.CallByParam(lua.P{Fn: caller, Protect: true})
	if outcome == "" {
		return "raises: " + err.(*lua.ApiError).Object.String()
	}
	return outcome
}

var mainState = newState()

// newState has four functions to call: hook and many, and a risky twin of each that may fail.
func newState() *lua.LState {
	L := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 8, RegistrySize: 128, RegistryMaxSize: 1 << 16})
	L.Register("hook", callee(false, 2))
	L.Register("riskyhook", callee(true, 2))
	L.Register("many", callee(false, 0, 1, 3))
	L.Register("riskymany", callee(true, 0, 1, 3))
	return L
}

func callee(risky bool, counts ...int) lua.LGFunction {
	return func(L *lua.LState) int {
		if risky && input.Flip(run.site+"Fails") {
			L.RaiseError("failed")
		}
		count := counts[0]
		if len(counts) > 1 {
			count = input.Choose(run.site+"Results", counts...)
		}
		for i := range count {
			L.Push(lua.LNumber(i))
		}
		return count
	}
}
