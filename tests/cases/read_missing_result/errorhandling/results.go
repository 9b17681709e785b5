package errorhandling

import (
	"errors"
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

func (b *Bot) okReflectedCount(t reflect.Type) []lua.LValue {
	b.vm.Push(b.fn)
	b.vm.Call(0, t.NumOut())
	defer b.vm.Pop(t.NumOut())
	out := make([]lua.LValue, t.NumOut())
	for i := 0; i < t.NumOut(); i++ {
		out[i] = b.vm.Get(-t.NumOut() + i)
	}
	return out
}

type hook struct {
	fn      lua.LValue
	results int
}

func (b *Bot) okCountInField(h *hook) (last lua.LValue) {
	b.vm.CallByParam(lua.P{Fn: h.fn, NRet: h.results})
	if h.results > 0 {
		last = b.vm.Get(-1)
		b.vm.Pop(h.results)
	}
	return last
}

func (b *Bot) okSwitchOnCount(n int) (first, second lua.LValue) {
	if n < 0 || n > 2 {
		return nil, nil
	}
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: n})
	switch n {
	case 1:
		first = b.vm.Get(-1)
		b.vm.Pop(1)
	case 2:
		first, second = b.vm.Get(-2), b.vm.Get(-1)
		b.vm.Pop(2)
	}
	return first, second
}

func (b *Bot) okRangeOverCount(n int) (values []lua.LValue) {
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: n})
	for range n {
		values = append(values, b.vm.Get(-1))
		b.vm.Pop(1)
	}
	return values
}

func (b *Bot) okCountFromPointer(out *string) {
	p := lua.P{Fn: b.fn}
	if out != nil {
		p.NRet = 1
	}
	b.vm.CallByParam(p)
	if out != nil {
		*out = b.vm.ToString(-1)
		b.vm.Pop(1)
	}
}

func (b *Bot) okCountFromTable(event string) lua.LValue {
	counts := map[string]int{"ask": 1, "tell": 0}
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: counts[event]})
	if counts[event] == 0 {
		return lua.LNil
	}
	defer b.vm.Pop(counts[event])
	return b.vm.Get(-1)
}

func (b *Bot) okAbsoluteIndices() (string, string) {
	base := b.vm.GetTop()
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 2})
	key, value := b.vm.ToString(base+1), b.vm.ToString(b.vm.GetTop())
	b.vm.SetTop(base)
	return key, value
}

func (b *Bot) okFromTheBottomOfAnEmptyStack() (string, string) {
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 2})
	key, value := b.vm.ToString(1), b.vm.ToString(2)
	b.vm.Pop(2)
	return key, value
}

func (b *Bot) okChecksTheCount() (string, error) {
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1})
	if b.vm.GetTop() == 0 {
		return "", errors.New("no result")
	}
	defer b.vm.Pop(1)
	return b.vm.ToString(-1), nil
}

func (b *Bot) okMultRetByCount() (string, error) {
	base := b.vm.GetTop()
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: lua.MultRet})
	switch n := b.vm.GetTop() - base; n {
	case 0:
		return "", nil
	case 1:
		defer b.vm.Pop(1)
		return b.vm.ToString(-1), nil
	default:
		defer b.vm.Pop(n)
		return "", errors.New(b.vm.ToString(-1))
	}
}

func (b *Bot) okMultRetPoppedByCountdown() (values []lua.LValue) {
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: lua.MultRet})
	for n := b.vm.GetTop(); n > 0; n-- {
		values = append(values, b.vm.Get(-1))
		b.vm.Pop(1)
	}
	return values
}

func (b *Bot) okMultRetTakenFromTheBottom() (values []lua.LValue) {
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: lua.MultRet})
	for b.vm.GetTop() != 0 {
		values = append(values, b.vm.Get(1))
		b.vm.Remove(1)
	}
	return values
}

func (b *Bot) okTypeThenValue() (string, bool) {
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 2})
	defer b.vm.Pop(2)
	kind := b.vm.Get(-2).Type()
	text := b.vm.ToString(-2)
	return text, kind == lua.LTString
}

func (b *Bot) okTwoAssertionsOnOneSlot() (lua.LString, *lua.LTable) {
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 2})
	defer b.vm.Pop(2)
	text, _ := b.vm.Get(-2).(lua.LString)
	table, _ := b.vm.Get(-2).(*lua.LTable)
	return text, table
}

func (b *Bot) okIterates(state lua.LValue) (values []lua.LValue) {
	key := lua.LValue(lua.LNil)
	for {
		b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 2}, state, key)
		if key = b.vm.Get(-2); key == lua.LNil {
			b.vm.Pop(2)
			return values
		}
		values = append(values, b.vm.Get(-1))
		b.vm.Pop(2)
	}
}

func (b *Bot) okPopsAllAtTheEnd(fns []lua.LValue) (sum int) {
	for _, fn := range fns {
		b.vm.CallByParam(lua.P{Fn: fn, NRet: 1})
		sum += b.vm.ToInt(-1)
	}
	b.vm.Pop(len(fns))
	return sum
}

func (b *Bot) okTwoCallsOnePop(other lua.LValue) bool {
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1})
	b.vm.CallByParam(lua.P{Fn: other, NRet: 1})
	defer b.vm.Pop(2)
	return b.vm.Equal(b.vm.Get(-2), b.vm.Get(-1))
}

func (b *Bot) okEarlierResultSurvives(notify lua.LValue) bool {
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1})
	_ = b.vm.CallByParam(lua.P{Fn: notify, Protect: true})
	defer b.vm.Pop(1)
	return b.vm.ToBool(-1)
}

func (b *Bot) badSecondFailureKeepsFirstResult(other lua.LValue) (bool, error) {
	if err := b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}); err != nil { // want result-not-popped
		return false, err
	}
	if err := b.vm.CallByParam(lua.P{Fn: other, NRet: 1, Protect: true}, b.vm.Get(-1)); err != nil {
		return false, err
	}
	defer b.vm.Pop(2)
	return b.vm.ToBool(-1), nil
}

func (b *Bot) okGlobalsIndex() lua.LValue {
	b.vm.CallByParam(lua.P{Fn: b.fn})
	return b.vm.Get(lua.GlobalsIndex)
}

func (b *Bot) okArgumentsInSteps(fixed, rest []lua.LValue) {
	args := append([]lua.LValue{lua.LTrue}, fixed...)
	args = append(args, rest...)
	b.vm.Push(b.fn)
	for i := range args {
		b.vm.Push(args[i])
	}
	b.vm.Call(1+len(fixed)+len(rest), 0)
}

func (b *Bot) okArgumentsFromTable(args *lua.LTable) {
	b.vm.Push(b.fn)
	for i := 1; i <= args.Len(); i++ {
		b.vm.Push(args.RawGetInt(i))
	}
	b.vm.Call(args.Len(), 0)
}

func (b *Bot) okArgumentsCountedByForEach(args *lua.LTable) {
	b.vm.Push(b.fn)
	n := 0
	args.ForEach(func(_, value lua.LValue) {
		b.vm.Push(value)
		n++
	})
	b.vm.Call(n, 0)
}

func (b *Bot) okFunctionIsFirstOfSlice(call []lua.LValue) {
	for _, value := range call {
		b.vm.Push(value)
	}
	b.vm.Call(len(call)-1, 0)
}

func (b *Bot) okArgumentsAfterCommand(words []string) {
	b.vm.Push(b.vm.GetGlobal(words[0]))
	for _, word := range words[1:] {
		b.vm.Push(lua.LString(word))
	}
	b.vm.Call(len(words)-1, 0)
}

func (b *Bot) okHandlerBelowFunction(handler *lua.LFunction) error {
	b.vm.Push(handler)
	defer b.vm.Pop(1)
	b.vm.Push(b.fn)
	return b.vm.PCall(0, 0, handler)
}

func (b *Bot) okKeepsACopyOfTheFunction() {
	b.vm.Push(b.fn)
	for i := 0; i < 3; i++ {
		b.vm.Push(b.vm.Get(-1))
		b.vm.Call(0, 0)
	}
	b.vm.Pop(1)
}
