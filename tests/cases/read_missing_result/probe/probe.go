// A helper looks for results that a script may or may not give.
package probe

import lua "github.com/yuin/gopher-lua"

func status(L *lua.LState) int { // is not-a-callback
	if code, ok := L.Get(-1).(lua.LNumber); ok {
		return int(code)
	}
	return 200
}

func OkFindsNilOnANewState() int {
	L := lua.NewState()
	defer L.Close()
	if L.DoString(`seen = true`) != nil {
		return 500
	}
	return status(L)
}

func BadReadsWhatItsOwnScriptLacks() lua.LValue {
	L := lua.NewState()
	defer L.Close()
	if L.DoString(`seen = true`) != nil {
		return nil
	}
	return L.Get(-1) // want read-missing-result
}
