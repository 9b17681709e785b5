// Package newsyntax is valid Go that tree-sitter-go 0.25 parses with errors.
package newsyntax

import (
	"errors"
	"strconv"

	"example.org/luakit"
	lua "github.com/yuin/gopher-lua"
)

// Go 1.26: new takes an expression.
func badNewWithValue(L *lua.LState) int {
	label := new("total")
	digits := new(strconv.Itoa(L.GetTop() + 1))
	L.Push(lua.LString(*label + *digits))
	return 0 // want return-too-low
}

type boxer struct{}

// Go 1.27: methods take type parameters.
func (boxer) push[T any](L *lua.LState, value T) {
	box := L.NewUserData()
	box.Value = value
	L.Push(box)
}

func okGenericMethod(L *lua.LState) int {
	boxer{}.push(L, 1)
	return 1
}

func badGenericMethod(L *lua.LState) int {
	boxer{}.push(L, 1)
	return 0 // want return-too-low
}

func (boxer) answer[T any](L *lua.LState) { L.Push(lua.LTrue) }

// The grammar reads the first as an index, and the second as a conversion.
func badTypeArgumentsOfMethods(L *lua.LState) int {
	var box boxer
	box.push[int](L, 1)
	box.answer[string](L)
	push := box.push[bool]
	push(L, true)
	return 2 // want return-too-low
}

func badCountBehindNew(L *lua.LState) int {
	count := new(2)
	L.Push(lua.LTrue)
	return *count // want return-too-high
}

type tally struct{ count int }

func okNewCopiesAStruct(L *lua.LState) int {
	first := tally{1}
	second := new(first)
	first.count = 5
	L.Push(lua.LNumber(first.count))
	return second.count
}

func OkSettingsBehindNew(L *lua.LState, fn lua.LValue) bool {
	settings := new(lua.P{Fn: fn, NRet: 1})
	L.CallByParam(*settings)
	defer L.Pop(1)
	return L.ToBool(-1)
}

func OkSettingsFromAnotherModule(L *lua.LState) bool { // caller is undecided
	L.CallByParam(luakit.ForOneResult("check"))
	defer L.Pop(1)
	return L.ToBool(-1)
}

func okAsksForOneTypeTwice(L *lua.LState) int {
	_, err := strconv.Atoi(L.CheckString(1))
	L.Push(lua.LBool(err == nil))
	if cause, ok := errors.AsType[*strconv.NumError](err); ok {
		L.Push(lua.LString(cause.Num))
	}
	if _, ok := errors.AsType[*strconv.NumError](err); ok {
		return 2
	}
	return 1
}
