package main

import (
	"fmt"
	lua "github.com/yuin/gopher-lua"
)

func (e *Engine) Allowed() bool {
	if e.onAllow() != nil {
		return false
	}
	defer e.L.Pop(1)
	return e.L.ToBool(-1) // want read-missing-result
}

func main() {
	e := &Engine{lua.NewState()}
	e.L.DoString(`function allow() return true end`)
	defer func() { fmt.Printf("%.20v\n", fmt.Sprint(recover())) }()
	fmt.Println(e.Allowed())
}
