package world

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// A host runs once in each combination of these. They hold for a whole run, so
// that a path which resets the stack never makes up for one which does not.
const (
	callsFail = 1 << iota
	busy
	scriptsReturn
	modes
)

const (
	turns = 6000 / modes
	// The least that GopherLua allows. Two states that share the turns both fill it.
	stackSize = 128
	result    = lua.LString("result")
	refusal   = "refused"
)

// Observation has the fields of the probe's.
type Observation struct {
	Verdict string   `json:"verdict"`
	Reason  string   `json:"reason"`
	Input   []string `json:"input"`
	Outcome string   `json:"outcome"`
	Broken  []string `json:"broken"`
	Returns []int    `json:"returns"`
}

type run struct {
	mode, polls, picks int
	looped             map[string]bool
	rule, outcome      string
}

var now *run

func (r *run) fault(rule, outcome string) {
	if r.rule == "" {
		r.rule, r.outcome = rule, outcome
	}
}

func (r *run) crash(cause any) {
	outcome, _, _ := strings.Cut(fmt.Sprint(cause), "\n")
	switch {
	case strings.Contains(outcome, "registry overflow"):
		r.fault("result-not-popped", outcome)
	case strings.Contains(outcome, "register underflow"):
		r.fault("pop-underflow", outcome)
	case r.rule == "":
		log.Fatalf("a host failed, but not by its use of the stack: %v", cause)
	}
}

// Catch is deferred in each goroutine of a host.
func Catch() {
	if cause := recover(); cause != nil {
		now.crash(cause)
	}
}

// NewState stands in for lua.NewState. Its stack fills sooner, and it is quicker to make.
func NewState() *lua.LState {
	L := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 8, RegistrySize: stackSize})
	L.Register("work", work)
	L.Register("try", func(L *lua.LState) int {
		if now.mode&callsFail != 0 {
			L.RaiseError(refusal)
		}
		return work(L)
	})
	return L
}

// work has more results than any host asks for.
func work(L *lua.LState) int {
	for range 3 {
		L.Push(result)
	}
	return 3
}

// Main prints an observation of each host, as JSON.
func Main(hosts []func()) {
	runtime.GOMAXPROCS(1) // or a sync.Pool keeps a state for each processor
	observations := make([]Observation, len(hosts))
	for i, host := range hosts {
		observations[i] = observe(host)
	}
	if err := json.NewEncoder(os.Stdout).Encode(observations); err != nil {
		log.Fatal(err)
	}
}

func observe(host func()) Observation {
	seen := Observation{Verdict: "right", Input: []string{}, Broken: []string{}, Returns: []int{}}
	for mode := range modes {
		now = &run{mode: mode, looped: map[string]bool{}}
		func() {
			defer Catch()
			host()
		}()
		if now.rule == "" {
			continue
		}
		seen.Broken = append(seen.Broken, now.rule)
		if seen.Verdict == "right" {
			seen.Verdict, seen.Reason, seen.Outcome = "wrong", now.rule, now.outcome
			seen.Input = []string{
				fmt.Sprint("callsFail=", mode&callsFail != 0),
				fmt.Sprint("busy=", mode&busy != 0),
				fmt.Sprint("scriptsReturn=", mode&scriptsReturn != 0),
			}
		}
	}
	return seen
}
