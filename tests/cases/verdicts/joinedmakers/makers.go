package joinedmakers

import lua "github.com/yuin/gopher-lua"

func run(script string, isTrusted bool) (*lua.LState, error) {
	L := lua.NewState(lua.Options{SkipOpenLibs: !isTrusted})
	return L, L.DoString(script)
}

func Evaluate(script string, isTrusted bool) string { // caller is discarded
	L, err := run(script, isTrusted)
	if err != nil {
		return ""
	}
	return L.Get(-1).String()
}
