// Package world is all that surrounds a host: its scripts, requests and events.
// It lies in another module than the host, so pushcheck sees none of it.
package world

import (
	"net/http"
	"net/url"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Turns is how often a loop runs: long enough to fill a stack, and then briefly,
// so that a loop within a loop costs little.
func Turns(loop string) int {
	if now.looped[loop] {
		return 2
	}
	now.looped[loop] = true
	return turns
}

// Events has a value for each turn, and is then closed.
func Events() <-chan bool {
	events := make(chan bool, Turns("events"))
	for range cap(events) {
		events <- true
	}
	close(events)
	return events
}

// Stop tells an endless loop when it has had its turns.
func Stop() bool {
	now.polls++
	return now.polls >= turns
}

// Serve gives a handler one request for each turn, with no network.
func Serve(handler http.Handler) {
	request := &http.Request{Method: http.MethodGet, URL: &url.URL{Path: "/"}}
	for range Turns("requests") {
		handler.ServeHTTP(nil, request)
	}
}

// Schedule runs a job once for each turn.
func Schedule(job interface{ Run() }) {
	for range Turns("jobs") {
		job.Run()
	}
}

// Pick is each number below n in turn.
func Pick(n int) int {
	now.picks++
	return now.picks % n
}

// Tenant is "a" and "b" in turn.
func Tenant() string { return []string{"a", "b"}[Pick(2)] }

// Busy is a reason to leave early.
func Busy() bool { return now.mode&busy != 0 }

// Script defines the functions answer and risky, and may return a value.
func Script() string {
	return "function answer() return work() end function risky() return try() end " + Snippet()
}

// Snippet may return a value.
func Snippet() string {
	if now.mode&scriptsReturn != 0 {
		return "return 1"
	}
	return ""
}

// Use takes what the host believes to be a result of its call.
func Use(value lua.LValue) {
	if value != result {
		now.fault("read-missing-result", "reads "+value.String())
	}
}

// Log takes an error. A protected call turns a full stack into one.
func Log(err error) {
	if !strings.Contains(err.Error(), refusal) {
		now.crash(err)
	}
}
