// Package workers covers goroutines, and loops that run for as long as a channel is open.
package workers

import (
	"log"

	lua "github.com/yuin/gopher-lua"
)

func OkServesAChannel(fn lua.LValue, jobs <-chan string, out chan<- string) {
	L := lua.NewState()
	defer L.Close()
	for job := range jobs {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(job))
		out <- L.ToString(-1)
		L.Pop(1)
	}
}

func BadServesAChannel(fn lua.LValue, jobs <-chan string, out chan<- string) {
	L := lua.NewState()
	defer L.Close()
	for job := range jobs {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(job)) // want result-not-popped
		out <- L.ToString(-1)
	}
}

// The reset comes too late for a channel that stays open.
func BadResetsAfterTheChannel(L *lua.LState, fn lua.LValue, jobs chan string) {
	defer L.SetTop(0)
	for job := range jobs {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(job)) // want result-not-popped
		log.Print(L.Get(-1))
	}
}

func BadDefersThePop(L *lua.LState, fn lua.LValue, jobs <-chan string) {
	for job := range jobs {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(job)) // want result-not-popped
		defer L.Pop(1)
		log.Print(L.Get(-1))
	}
}

func OkResetsEachTurn(L *lua.LState, fn lua.LValue, jobs <-chan string) {
	for job := range jobs {
		L.SetTop(0)
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(job))
		log.Print(L.Get(-1))
	}
}

func BadSkipsThePop(L *lua.LState, fn lua.LValue, jobs <-chan string) {
	for job := range jobs {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}, lua.LString(job)) // want result-not-popped
		if !L.ToBool(-1) {
			continue
		}
		log.Print(job)
		L.Pop(1)
	}
}

func OkAwaitsTheGoroutine(L *lua.LState, fn lua.LValue) (string, error) {
	done := make(chan error)
	go func() {
		done <- L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	}()
	if err := <-done; err != nil {
		return "", err
	}
	defer L.Pop(1)
	return L.ToString(-1), nil
}

func BadForgetsTheGoroutine(L *lua.LState, fn lua.LValue) {
	go func() {
		L.CallByParam(lua.P{Fn: fn, NRet: 1}) // want result-not-popped
		log.Print(L.Get(-1))
	}()
}

func OkStateForEachGoroutine(names []string) {
	for _, name := range names {
		go func(L *lua.LState) {
			L.CallByParam(lua.P{Fn: L.GetGlobal(name), NRet: 1})
			log.Print(L.Get(-1))
		}(lua.NewState())
	}
}
