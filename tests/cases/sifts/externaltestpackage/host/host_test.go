// An external test package uses the helpers of the package in its own folder.
package host_test

import (
	"example.com/cases/sifts/externaltestpackage/host"
	lua "github.com/yuin/gopher-lua"
)

func badPopsAfterNoResult(e *host.Engine) {
	e.Run()
	e.Drop() // want pop-underflow
}

func pushTrue(e *host.Engine) {
	e.PushTrue()
}

func badPushesThroughAWrapper(L *lua.LState) int {
	e := &host.Engine{L: L}
	pushTrue(e)
	return 0 // want return-too-low
}
