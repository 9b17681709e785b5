package mutualrecursion

import (
	"errors"

	lua "github.com/yuin/gopher-lua"
)

type Kitchen struct {
	recipes map[lua.LValue]*lua.LTable
	ready   map[lua.LValue]lua.LValue
}

func (k *Kitchen) dish(L *lua.LState, name lua.LValue) (lua.LValue, error) {
	if made, there := k.ready[name]; there {
		return made, nil
	}
	recipe, there := k.recipes[name]
	if !there {
		return lua.LNil, errors.New("unknown")
	}
	if recipe.RawGetString("cold") == lua.LTrue {
		return k.plate(L, recipe)
	}
	return k.cook(L, recipe)
}

func (k *Kitchen) parts(L *lua.LState, recipe *lua.LTable) ([]lua.LValue, error) {
	var all []lua.LValue
	if recipe.Len() == 0 {
		return nil, nil
	}
	at := lua.LNil
	for {
		next, name := recipe.Next(at)
		if at = next; next == lua.LNil {
			break
		}
		if stock, there := k.ready[name]; there {
			all = append(all, stock)
		} else {
			part, err := k.dish(L, name)
			if err != nil {
				return nil, err
			}
			all = append(all, part)
		}
	}
	return all, nil
}

func (k *Kitchen) cook(L *lua.LState, recipe *lua.LTable) (lua.LValue, error) {
	all, err := k.parts(L, recipe)
	if err != nil {
		return lua.LNil, err
	}
	count := len(all)
	L.Push(recipe.RawGetString("method"))
	if pan := recipe.RawGetString("pan"); pan != lua.LNil {
		L.Push(pan)
		count += 1
	}
	if all != nil {
		for _, part := range all {
			L.Push(part)
		}
	}
	L.Call(count, 1)
	return L.Get(-1), nil
}

func (k *Kitchen) plate(L *lua.LState, recipe *lua.LTable) (lua.LValue, error) {
	L.Push(recipe.RawGetString("plate"))
	L.Call(0, 1)
	base := L.Get(-1)
	all, err := k.parts(L, recipe)
	if err != nil {
		return lua.LNil, err
	}
	L.Push(recipe.RawGetString("method"))
	if all != nil {
		for _, part := range all {
			L.Push(part)
		}
	}
	L.Call(len(all), 0)
	return base, nil
}

func (k *Kitchen) serve(L *lua.LState) int { // is assumed
	made, err := k.cook(L, L.CheckTable(1))
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	L.Push(made)
	return 1
}

func (k *Kitchen) Install(L *lua.LState) { L.Register("serve", k.serve) }
