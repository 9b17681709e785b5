package input

import (
	"log"
	"os"

	lua "github.com/yuin/gopher-lua"
)

// Source is Lua code that returns nothing, returns two values, fails to run or fails to load.
func Source(label string) string {
	return Choose(label, "return", "return 1, 2", "undefined()", "return return")
}

// Script is the path of a file in the working directory that holds Source.
func Script(label string) string {
	const path = "script.lua"
	if err := os.WriteFile(path, []byte(Source(label)), 0o600); err != nil {
		log.Fatal(err)
	}
	return path
}

// Body is a Go function that runs Source and passes on its results or its error.
func Body(label string) lua.LGFunction {
	return func(L *lua.LState) int {
		L.SetTop(0)
		if err := L.DoString(Source(label)); err != nil {
			L.RaiseError("%v", err)
		}
		return L.GetTop()
	}
}

// Chunk is a Lua function that returns two values or fails.
func Chunk(label string) *lua.LFunction {
	L := lua.NewState(lua.Options{SkipOpenLibs: true})
	chunk, err := L.LoadString(Choose(label, "return 1, 2", "undefined()"))
	if err != nil {
		log.Fatal(err)
	}
	return chunk
}
