// Package addresses has counts that change through a pointer.
package addresses

import (
	"errors"
	"fmt"
	"os"

	lua "github.com/yuin/gopher-lua"
)

type tally struct {
	n     int
	names []string
}

type outer struct{ in tally }

func bump(n *int) { *n++ }

func (t *tally) count() *int { return &t.n }

func badPointerToAField(L *lua.LState) int {
	s := tally{}
	p := &s.n
	s.n = 1
	L.Push(lua.LTrue)
	*p++
	return s.n // want return-too-high
}

func badPointerToAnElement(L *lua.LState) int {
	xs := []int{0}
	p := &xs[0]
	xs[0] = 1
	L.Push(lua.LTrue)
	*p = 2
	return xs[0] // want return-too-high
}

func (t *tally) badPointerToAList(L *lua.LState) int {
	p := &t.names
	for _, n := range t.names {
		L.Push(lua.LString(n))
	}
	*p = append(*p, "x")
	return len(t.names) // want return-too-high
}

func badPointerFromAHelper(L *lua.LState) int {
	s := &tally{}
	p := s.count()
	s.n = 1
	L.Push(lua.LTrue)
	bump(p)
	return s.n // want return-too-high
}

func badFieldChangesUnderAPointer(L *lua.LState) int {
	s := &tally{}
	p := &s.n
	*p = 1
	L.Push(lua.LTrue)
	s.n++
	return *p // want return-too-high
}

func badPointerGivenToALibrary(L *lua.LState) int { // is undecided
	s := &tally{}
	p := &s.n
	s.n = 1
	L.Push(lua.LTrue)
	fmt.Sscan(L.CheckString(1), p)
	return s.n
}

var total int

func badPointerToAPackageVariable(L *lua.LState) int {
	p := &total
	total = 1
	L.Push(lua.LTrue)
	*p++
	return total // want return-too-high
}

func badTwoPointersToOneField(L *lua.LState) int {
	s := &tally{}
	p, q := &s.n, &s.n
	*p = 1
	L.Push(lua.LTrue)
	*q = 2
	return *p // want return-too-high
}

func badPointerToEitherVariable(L *lua.LState) int {
	a, b := 1, 1
	p := &a
	if L.ToBool(1) {
		p = &b
	}
	L.Push(lua.LTrue)
	*p = 2
	return a // want return-too-high
}

func badStructAssignedUnderAPointer(L *lua.LState) int {
	s := tally{}
	p := &s
	s = tally{n: 1}
	L.Push(lua.LTrue)
	p.n++
	return s.n // want return-too-high
}

type counter int

func (c *counter) step() { *c++ }

func badMethodTakesTheAddress(L *lua.LState) int {
	var c counter = 1
	L.Push(lua.LTrue)
	c.step()
	return int(c) // want return-too-high
}

type names []string

func (n *names) add(s string) { *n = append(*n, s) }

func badMethodAppends(L *lua.LState) int {
	ns := names{"a"}
	for _, n := range ns {
		L.Push(lua.LString(n))
	}
	ns.add("b")
	return len(ns) // want return-too-high
}

type box struct{ ns names }

func (b *box) badMethodAppendsToAField(L *lua.LState) int {
	for _, n := range b.ns {
		L.Push(lua.LString(n))
	}
	b.ns.add("b")
	return len(b.ns) // want return-too-high
}

func okMethodFillsAList(L *lua.LState) int {
	var ns names
	ns.add("b")
	for _, n := range ns {
		L.Push(lua.LString(n))
	}
	return 1
}

func badPointerInAList(L *lua.LState) int { // is undecided
	n := 1
	ps := []*int{&n}
	L.Push(lua.LTrue)
	for _, p := range ps {
		*p = 2
	}
	return n
}

func badInnerStructAssignedUnderAPointer(L *lua.LState) int {
	var o outer
	p := &o.in
	o.in = tally{n: 1}
	L.Push(lua.LTrue)
	p.n++
	return o.in.n // want return-too-high
}

func okTargetOfAs(L *lua.LState) int { // is undecided
	var pe *os.PathError
	_, err := os.Stat(L.CheckString(1))
	if errors.As(err, &pe) {
		if pe != nil {
			L.Push(lua.LString(pe.Path))
		}
		return 1
	}
	return 0
}

func badTargetOfAsIsSet(L *lua.LState) int {
	var pe *os.PathError
	_, err := os.Stat(L.CheckString(1))
	errors.As(err, &pe)
	if pe != nil {
		L.Push(lua.LString(pe.Path))
	}
	return 0 // want return-too-low
}

func okPointerAppendedForAScan(L *lua.LState) int { // is undecided
	var dest []any
	var n int
	dest = append(dest, &n)
	fmt.Sscan("1", dest...)
	if n != 0 {
		L.Push(lua.LTrue)
	}
	return 1
}
