package nonasciinames

import lua "github.com/yuin/gopher-lua"

var état = lua.NewState()

func Clear() { état.SetTop(0) }

func OkGlobalIsEmptied(fn lua.LValue) string {
	état.CallByParam(lua.P{Fn: fn, NRet: 1})
	return état.ToString(-1)
}

func one(L *lua.LState) int { return 0 }

func two(L *lua.LState) int { return 0 }

const clé = "key"

func badOneConstantTwice(L *lua.LState) {
	L.Register(clé, one)
	L.Register(clé, two) // want duplicate-name
}

func un1(L *lua.LState) int { return 0 }

func zéro(L *lua.LState) int { return 0 }

func badLocalClosure(L *lua.LState, api *lua.LTable) {
	créé := func(name string, fn lua.LGFunction) { L.SetField(api, name, L.NewFunction(fn)) }
	créé("columns", un1)
	créé("columns", zéro) // want duplicate-name
}
