package main

import (
	"fmt"
	lua "github.com/yuin/gopher-lua"
)

var pending = map[string]bool{"a": true, "b": true}

func drain(L *lua.LState) int {
	for k := range pending {
		L.Push(lua.LString(k))
		delete(pending, k)
	}
	return len(pending) // want return-too-low
}

var events = make(chan string, 8)

func poll(L *lua.LState) int { // is undecided
	for i := 0; i < len(events); i++ {
		L.Push(lua.LString(<-events))
	}
	return len(events) // miss return-too-low
}

type Queue struct{ items []string }

func (q *Queue) Len() int { return len(q.items) }
func (q *Queue) flush(L *lua.LState) int {
	for i := 0; i < q.Len(); i++ {
		L.Push(lua.LString(q.items[i]))
	}
	q.items = nil
	return q.Len() // want return-too-low
}

func main() {
	L := lua.NewState()
	events <- "x"
	events <- "y"
	events <- "z"
	L.Register("drain", drain)
	L.Register("poll", poll)
	L.Register("flush", (&Queue{[]string{"p", "q"}}).flush)
	fmt.Println(L.DoString(`print("drain", drain()) print("poll", poll()) print("flush", flush())`))
}
