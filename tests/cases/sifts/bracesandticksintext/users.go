package bracesandticksintext

import lua "github.com/yuin/gopher-lua"

func afterBrace(L *lua.LState) int {
	return width // want return-too-high
}

func afterTick(L *lua.LState) int {
	return height // want return-too-high
}
