package stateastypeargument

import (
	"os"

	lua "github.com/yuin/gopher-lua"
)

type pusher interface {
	Push(lua.LValue)
}

func pushFlag[S pusher](out S, flag bool) {
	out.Push(lua.LBool(flag))
}

func okStateAsTypeArgument(L *lua.LState) int {
	pushFlag(L, os.Getuid() == 0)
	return 1
}
