package errorhandling

import (
	"context"
	"fmt"
	"log"
	"runtime"

	"github.com/rs/zerolog"
	"github.com/sirupsen/logrus"
	lua "github.com/yuin/gopher-lua"
)

type Bot struct {
	vm     *lua.LState
	fn     *lua.LFunction
	err    error
	logger *log.Logger
	zl     zerolog.Logger
	entry  *logrus.Entry
	errs   chan error
}

func (b *Bot) okLoggerFatal() {
	if err := b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}); err != nil {
		b.logger.Fatalln(err)
	}
	b.vm.Pop(1)
}

func (b *Bot) okChainedFatal() {
	if err := b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}); err != nil {
		b.zl.Fatal().Err(err).Msg("script failed")
	}
	b.vm.Pop(1)
}

func (b *Bot) okFatalWithFields() {
	if err := b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}); err != nil {
		b.entry.WithError(err).Fatal("script failed")
	}
	b.vm.Pop(1)
}

func (b *Bot) badChainedError() {
	if err := b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}); err != nil {
		b.zl.Error().Err(err).Msg("script failed")
	}
	b.vm.Pop(1) // want pop-underflow
}

func (b *Bot) okGoexit() {
	if err := b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}); err != nil {
		b.errs <- err
		runtime.Goexit()
	}
	b.vm.Pop(1)
}

func (b *Bot) okErrorInField() {
	b.err = b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true})
	if b.err != nil {
		return
	}
	b.vm.Pop(1)
}

type outcome struct {
	value lua.LValue
	err   error
}

func (b *Bot) okErrorThroughPointer(err *error) {
	*err = b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true})
	if *err == nil {
		b.vm.Pop(1)
	}
}

func (b *Bot) okEqualsSentinelError() (bool, error) {
	err := b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true})
	if err == context.Canceled {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	defer b.vm.Pop(1)
	return b.vm.ToBool(-1), nil
}

func explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("script: %w", err)
}

func (b *Bot) okExplained() (bool, error) {
	if err := explain(b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true})); err != nil {
		return false, err
	}
	defer b.vm.Pop(1)
	return b.vm.ToBool(-1), nil
}

func (b *Bot) okErrorHandler(check func(error)) {
	check(b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}))
	b.vm.Pop(1)
}

func (b *Bot) okRecovers() (allowed bool, err error) {
	top := b.vm.GetTop()
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
			b.vm.SetTop(top)
		}
	}()
	b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1})
	allowed = b.vm.ToBool(-1)
	b.vm.Pop(1)
	return allowed, nil
}

func (b *Bot) okErrorChain(second lua.LValue) error {
	err := b.vm.CallByParam(lua.P{Fn: b.fn, Protect: true})
	if err == nil {
		err = b.vm.CallByParam(lua.P{Fn: second, NRet: 1, Protect: true})
	}
	if err == nil {
		b.vm.Pop(1)
	}
	return err
}

func (b *Bot) okShortCircuit() bool {
	defer b.vm.SetTop(b.vm.GetTop())
	return b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}) == nil && b.vm.ToBool(-1)
}

func (b *Bot) okGotoCleanup() (text string) {
	if b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}) != nil {
		goto done
	}
	if b.vm.Get(-1) == lua.LNil {
		goto pop
	}
	text = b.vm.ToString(-1)
pop:
	b.vm.Pop(1)
done:
	return text
}

func (b *Bot) okCountsWhatToPop() (text string) {
	left := 0
	defer func() { b.vm.Pop(left) }()
	if b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}) != nil {
		return ""
	}
	left++
	return b.vm.ToString(-1)
}

func (b *Bot) badCancelledAfterSuccess(ctx context.Context) (bool, error) {
	err := b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 1, Protect: true}) // want result-not-popped
	if err != nil || ctx.Err() != nil {
		return false, err
	}
	defer b.vm.Pop(1)
	return b.vm.ToBool(-1), nil
}

// One fault, although it both reads and pops.
func (b *Bot) badReadsAndPops() string {
	b.vm.CallByParam(lua.P{Fn: b.fn})
	text := b.vm.ToString(-1) // want read-missing-result
	b.vm.Pop(1)
	return text
}

func (b *Bot) badReadsTwoAfterFailure() (string, string) {
	_ = b.vm.CallByParam(lua.P{Fn: b.fn, NRet: 2, Protect: true})
	first := b.vm.ToString(-2) // want read-missing-result
	second := b.vm.ToString(-1)
	b.vm.Pop(2)
	return first, second
}
