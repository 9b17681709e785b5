package longhelpers

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

type printer struct{ L *lua.LState }

func (p *printer) emit(text string) { p.L.Push(lua.LString(text)) }

// Too long for a mere wrapper, and it never names the state.
func (p *printer) quote(text string) {
	if strings.HasPrefix(text, "'") {
		p.emit(strings.Trim(text, "'"))
	} else if strings.HasPrefix(text, "`") {
		p.emit(strings.Trim(text, "`"))
	} else if strings.Contains(text, " ") {
		p.emit(strings.Join(strings.Fields(text), "_"))
	} else {
		p.emit(strings.ToLower(text))
	}
}

func (p *printer) heading(text string) {
	if strings.HasPrefix(text, "# ") {
		p.quote(strings.TrimPrefix(text, "# "))
	} else if strings.HasPrefix(text, "## ") {
		p.quote(strings.TrimPrefix(text, "## "))
	} else if strings.HasSuffix(text, "=") {
		p.quote(strings.TrimSpace(strings.Trim(text, "=")))
	} else {
		p.quote(strings.ToUpper(text))
	}
}

func okPushesOneCallDown(L *lua.LState) int {
	(&printer{L}).quote(L.OptString(1, ""))
	return 1
}

func okPushesTwoCallsDown(L *lua.LState) int {
	(&printer{L}).heading(L.OptString(1, ""))
	return 1
}

func (p *printer) Open() {
	p.L.Register("ok", func(L *lua.LState) int { // is assumed
		p.heading(L.OptString(1, ""))
		return 1
	})
	p.L.Register("bad", func(L *lua.LState) int {
		p.heading(L.OptString(1, ""))
		return 2 // want return-too-high
	})
}
