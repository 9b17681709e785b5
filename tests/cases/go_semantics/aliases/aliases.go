package aliases

import lua "github.com/yuin/gopher-lua"

type machine = lua.LState

func badTypeAlias(m *machine) int {
	m.Push(lua.LTrue)
	return 0 // want return-too-low
}

func okLocalAlias(L *lua.LState) int {
	var vm = L
	vm.Push(lua.LTrue)
	L.Push(lua.LFalse)
	return 2
}

func badLocalAlias(L *lua.LState) int {
	vm, value := L, lua.LTrue
	vm.Push(value)
	L.Push(value)
	return 1 // want return-too-low
}

func okShadowed(L *lua.LState) int {
	if L.ToBool(1) {
		L := lua.NewState()
		defer L.Close()
		L.Push(lua.LTrue)
	}
	return 0
}

func okUnnamedParameter(*lua.LState) int { return 0 }

func badUnnamedParameter(_ *lua.LState) int {
	return 1 // want return-too-high
}

type history []lua.LValue

func (h *history) Push(value lua.LValue) { *h = append(*h, value) }

func okOtherPush(state *lua.LState) int {
	L := &history{}
	L.Push(state.Get(1))
	return 0
}

func badOtherPush(state *lua.LState) int {
	L := &history{}
	L.Push(state.Get(1))
	return 1 // want return-too-high
}

type otherState struct{ history }

func okOtherBinding(L *otherState) int {
	L.Push(lua.LTrue)
	return 0
}

type extended lua.LState

func (e *extended) pushFlag(on bool) { (*lua.LState)(e).Push(lua.LBool(on)) }

func okDefinedType(L *lua.LState) int {
	(*extended)(L).pushFlag(true)
	return 1
}

func badDefinedType(L *lua.LState) int {
	(*extended)(L).pushFlag(true)
	return 0 // want return-too-low
}

const (
	noResult = iota
	oneResult
	twoResults
)

func okIota(L *lua.LState) int {
	L.Push(lua.LTrue)
	return oneResult
}

func badIota(L *lua.LState) int {
	L.Push(lua.LTrue)
	return twoResults // want return-too-high
}

func okShadowedConstant(L *lua.LState) int {
	const oneResult = 2
	L.Push(lua.LTrue)
	L.Push(lua.LTrue)
	return oneResult
}

func 压入(状态 *lua.LState, 文本 string) { 状态.Push(lua.LString(文本)) }

func ok问候(状态 *lua.LState) int {
	压入(状态, "你好")
	return 1
}

func badGröße(zustände *lua.LState) int {
	压入(zustände, "größe")
	return 0 // want return-too-low
}
