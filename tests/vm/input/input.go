// Package input is where test programs get their data. It lies in another
// module than they do, so pushcheck must believe every value possible, and
// Explore makes that true by running them on each one.
package input

import (
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// Flip is false or true.
func Flip(label string) bool { return Choose(label, false, true) }

// Number is 0, 1 or 2. Programs compare it with 0 and 1 only.
func Number(label string) int { return Choose(label, 0, 1, 2) }

// Any is a string, an int or neither.
func Any(label string) any { return Choose[any](label, "text", 1, nil) }

// Err is nil or an error.
func Err(label string) error {
	if Flip(label) {
		return errors.New("failed")
	}
	return nil
}

// Ready is a channel that has a value or never will.
func Ready(label string) <-chan bool {
	channel := make(chan bool)
	if Flip(label) {
		close(channel)
	}
	return channel
}

// Longest is a length that outgrows any spare slots that could hide a miscount in a loop.
const Longest = 9

func length(label string) int { return Choose(label, 0, 1, 2, Longest) }

// Words is a slice of any length.
func Words(label string) []string { return make([]string, length(label)) }

// Set is a map of any size.
func Set(label string) map[int]bool {
	set := map[int]bool{}
	for key := range length(label) {
		set[key] = true
	}
	return set
}

// Backlog is a channel in which any number of values wait.
func Backlog(label string) chan bool {
	channel := make(chan bool, length(label))
	for range cap(channel) {
		channel <- true
	}
	return channel
}

// Text is a string of any length, which may have more bytes than runes.
func Text(label string) string {
	return strings.Repeat(Choose(label+"Letter", "a", "\u00e9"), length(label))
}

// Table is a list of any length.
func Table(label string) *lua.LTable {
	table := &lua.LTable{Metatable: lua.LNil}
	for range length(label) {
		table.Append(lua.LTrue)
	}
	return table
}

// Queue is a loop condition: Next is true any number of times.
type Queue struct{ left int }

// NewQueue is a queue of any length.
func NewQueue(label string) *Queue { return &Queue{length(label)} }

// Next takes one item, if there is one.
func (q *Queue) Next() bool {
	q.left--
	return q.left >= 0
}

// Use gives values somewhere to go.
func Use(...any) {}
