package falsealarms

import (
	"net/url"

	lua "github.com/yuin/gopher-lua"
)

// Parse gives an address exactly when it gives no error.
func okValueIsTestedAfterItsError(L *lua.LState) int {
	address, err := url.Parse(L.CheckString(1))
	if err != nil {
		L.Push(lua.LNil)
	}
	if address != nil {
		L.Push(lua.LString(address.Host))
	}
	return 1 // false-alarm return-too-low
}

func okTableCannotBeEmpty(L *lua.LState) int {
	list := L.NewTable()
	list.Append(lua.LTrue)
	if list.Len() > 0 {
		L.Push(list)
	}
	return 1 // false-alarm return-too-high
}
