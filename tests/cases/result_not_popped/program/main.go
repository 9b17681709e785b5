// Command program covers functions that run only once.
package main

import (
	"fmt"
	"os"

	lua "github.com/yuin/gopher-lua"
)

var (
	state   = lua.NewState()
	version string
	lines   = make(chan string)
)

// One value left at start-up overflows nothing.
func init() {
	state.CallByParam(lua.P{Fn: state.GetGlobal("version"), NRet: 1})
	version = state.ToString(-1)
}

func init() {
	state.CallByParam(lua.P{Fn: state.GetGlobal("setup")})
	state.Pop(2) // want pop-underflow
}

func banner() string {
	state.CallByParam(lua.P{Fn: state.GetGlobal("banner"), NRet: 1})
	return state.ToString(-1)
}

func prompt() string {
	state.CallByParam(lua.P{Fn: state.GetGlobal("prompt"), NRet: 1}) // want result-not-popped
	return state.ToString(-1)
}

func main() {
	fmt.Println(version, banner())
	state.CallByParam(lua.P{Fn: state.GetGlobal("configure"), NRet: 1})
	if !state.ToBool(-1) {
		os.Exit(1)
	}
	for line := range lines {
		fmt.Println(prompt(), line)
	}
}
