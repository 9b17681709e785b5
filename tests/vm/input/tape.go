package input

import "fmt"

// A choice in a loop is free on this many visits and then repeats itself, so
// that a long loop costs no more runs than a short one.
const freeVisits = 2

type choice struct {
	label          string
	taken, options int
	value          any
}

var (
	tape     []choice
	position int
	history  map[string][]int
)

// Explore calls run once for every sequence of choices that it can make, depth
// first. It reports whether limit runs were enough.
func Explore(limit int, run func()) bool {
	tape = nil
	for range limit {
		position, history = 0, map[string][]int{}
		run()
		for len(tape) > 0 && tape[len(tape)-1].taken == tape[len(tape)-1].options-1 {
			tape = tape[:len(tape)-1]
		}
		if len(tape) == 0 {
			return true
		}
		tape[len(tape)-1].taken++
	}
	return false
}

// Choose returns the option that the current run takes.
func Choose[T any](label string, options ...T) T {
	earlier := history[label]
	if len(earlier) == freeVisits {
		return options[earlier[freeVisits-1]]
	}
	if position == len(tape) {
		tape = append(tape, choice{label: label, options: len(options)})
	}
	taken := tape[position].taken
	tape[position].value = options[taken]
	position++
	history[label] = append(earlier, taken)
	return options[taken]
}

// Describe lists the choices that the current run has made so far.
func Describe() []string {
	described := make([]string, position)
	for i := range described {
		described[i] = fmt.Sprintf("%s=%#v", tape[i].label, tape[i].value)
	}
	return described
}
