package events

import (
	"context"
	"errors"
	"iter"
	"log"

	lua "github.com/yuin/gopher-lua"
)

type Game struct {
	lua      *lua.LState
	fn       lua.LValue
	handlers map[string][]*lua.LFunction
	jobs     chan func(*lua.LState)
	strict   bool
	failures int
}

func (g *Game) okLabelledBreak(events []string) {
outer:
	for _, event := range events {
		for _, handler := range g.handlers[event] {
			if err := g.lua.CallByParam(lua.P{Fn: handler, NRet: 1, Protect: true}); err != nil {
				continue outer
			}
			stop := g.lua.ToBool(-1)
			g.lua.Pop(1)
			if stop {
				break outer
			}
		}
	}
}

// The break leaves only the switch, so the Pop still runs.
func (g *Game) okBreakInSwitch(event string) {
	for _, handler := range g.handlers[event] {
		g.lua.CallByParam(lua.P{Fn: handler, NRet: 1})
		switch g.lua.Get(-1).(type) {
		case *lua.LNilType:
			break
		default:
			g.failures++
		}
		g.lua.Pop(1)
	}
}

func (g *Game) badNoDefaultCase() string {
	g.lua.CallByParam(lua.P{Fn: g.fn, NRet: 1}) // want result-not-popped
	switch value := g.lua.Get(-1).(type) {
	case lua.LString:
		g.lua.Pop(1)
		return string(value)
	case lua.LNumber:
		g.lua.Pop(1)
		return value.String()
	}
	return ""
}

func (g *Game) badPopsTwiceOnOnePath() error {
	g.lua.CallByParam(lua.P{Fn: g.fn, NRet: 1})
	if g.lua.Get(-1) == lua.LNil {
		g.lua.Pop(1)
		g.failures++
	}
	g.lua.Pop(1) // want pop-underflow
	return nil
}

func (g *Game) badPopsArgumentsToo(event string) {
	g.lua.Push(g.fn)
	g.lua.Push(lua.LString(event))
	g.lua.Call(1, 1)
	g.lua.Pop(2) // want pop-underflow
}

func (g *Game) badExitsOnlyWhenStrict() {
	if err := g.lua.CallByParam(lua.P{Fn: g.fn, NRet: 1, Protect: true}); err != nil && g.strict {
		log.Fatal(err)
	}
	g.lua.Pop(1) // want pop-underflow
}

func (g *Game) okSameFieldTestedTwice() {
	if g.fn != lua.LNil {
		g.lua.CallByParam(lua.P{Fn: g.fn, NRet: 1})
	}
	log.Print("ticked")
	if g.fn != lua.LNil {
		g.lua.Pop(1)
	}
}

func (g *Game) enabled() bool { return g.failures < 3 }

func (g *Game) okSameGetterTestedTwice() (allowed bool) {
	if g.enabled() {
		g.lua.CallByParam(lua.P{Fn: g.fn, NRet: 1})
		allowed = g.lua.ToBool(-1)
	}
	if g.enabled() {
		g.lua.Pop(1)
	}
	return allowed
}

func (g *Game) okValueOrFunction(value lua.LValue) lua.LValue {
	if value.Type() == lua.LTFunction {
		g.lua.CallByParam(lua.P{Fn: value, NRet: 1})
	} else {
		g.lua.Push(value)
	}
	defer g.lua.Pop(1)
	return g.lua.Get(-1)
}

func (g *Game) okCountFollowsName(name string) lua.LValue {
	n := 1
	if name == "init" || name == "exit" {
		n = 0
	}
	g.lua.CallByParam(lua.P{Fn: g.lua.GetGlobal(name), NRet: n})
	switch name {
	case "init", "exit":
		return lua.LNil
	}
	defer g.lua.Pop(1)
	return g.lua.Get(-1)
}

func (g *Game) okOptionalSelf(self *lua.LTable, args ...lua.LValue) {
	g.lua.Push(g.fn)
	if self != nil {
		g.lua.Push(self)
	}
	for _, arg := range args {
		g.lua.Push(arg)
	}
	n := len(args)
	if self != nil {
		n++
	}
	g.lua.Call(n, 0)
}

func (g *Game) okCleansUpHalfPushedCall(args []any) error {
	g.lua.Push(g.fn)
	for i, arg := range args {
		value, ok := arg.(lua.LValue)
		if !ok {
			g.lua.Pop(i + 1)
			return errors.New("unsupported argument")
		}
		g.lua.Push(value)
	}
	return g.lua.PCall(len(args), 0, nil)
}

func (g *Game) okPairsAsArguments(fields map[string]string) {
	g.lua.Push(g.fn)
	for key, value := range fields {
		g.lua.Push(lua.LString(key))
		g.lua.Push(lua.LString(value))
	}
	g.lua.Call(len(fields)*2, 0)
}

func (g *Game) okAtMostThreeArguments(args []lua.LValue) { // caller is undecided
	g.lua.Push(g.fn)
	for i, arg := range args {
		if i == 3 {
			break
		}
		g.lua.Push(arg)
	}
	g.lua.Call(min(len(args), 3), 0)
}

func (g *Game) okPadsToParameters(fn *lua.LFunction, args []lua.LValue) {
	want := int(fn.Proto.NumParameters)
	g.lua.Push(fn)
	for i := 0; i < want; i++ {
		if i < len(args) {
			g.lua.Push(args[i])
		} else {
			g.lua.Push(lua.LNil)
		}
	}
	g.lua.Call(want, 0)
}

func (g *Game) okIterator() iter.Seq[lua.LValue] {
	return func(yield func(lua.LValue) bool) {
		for {
			g.lua.CallByParam(lua.P{Fn: g.fn, NRet: 1})
			value := g.lua.Get(-1)
			g.lua.Pop(1)
			if value == lua.LNil || !yield(value) {
				return
			}
		}
	}
}

// Nothing reads the result, and no caller can pop it.
func (g *Game) badFireAndForget() {
	go func() {
		g.lua.CallByParam(lua.P{Fn: g.fn, NRet: 1}) // want result-not-popped
	}()
}

func (g *Game) badUnreadInLoop(ctx context.Context) {
	for ctx.Err() == nil {
		g.lua.CallByParam(lua.P{Fn: g.fn, NRet: 1}) // want result-not-popped
	}
}

func (g *Game) okResume() []lua.LValue {
	co, _ := g.lua.NewThread()
	_, _, values := g.lua.Resume(co, g.lua.GetGlobal("step").(*lua.LFunction))
	return values
}

// On a new state, an empty stack means that the call failed.
func okEmptyMeansFailure(fn lua.LValue) lua.LValue {
	L := lua.NewState()
	defer L.Close()
	err := L.CallByParam(lua.P{Fn: fn, NRet: 1, Protect: true})
	if L.GetTop() == 0 {
		log.Print(err)
		return lua.LNil
	}
	return L.Get(-1)
}

func (g *Game) badReadsLoadedChunk(source string) lua.LValue {
	fn, _ := g.lua.LoadString(source)
	g.lua.Push(fn)
	g.lua.Call(0, 0)
	return g.lua.CheckTable(-1) // want read-missing-result
}

func text(L *lua.LState, index int) string { return L.Get(index).String() }

func (g *Game) badSameSlotInTwoTypes() (bool, string) {
	g.lua.CallByParam(lua.P{Fn: g.fn, NRet: 2})
	allowed := lua.LVAsBool(g.lua.Get(-1))
	reason := lua.LVAsString(g.lua.Get(-1)) // want result-order
	g.lua.Pop(2)
	return allowed, reason
}
