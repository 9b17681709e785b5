package util

import lua "github.com/yuin/gopher-lua"

type Emitter interface{ Emit() }

func Run(L *lua.LState, e Emitter) { L.Push(lua.LTrue); e.Emit() }
