package decodedjson

import (
	"encoding/json"

	lua "github.com/yuin/gopher-lua"
)

func okDecodedJSON(L *lua.LState) int { // is undecided
	var value any
	if err := json.Unmarshal([]byte(L.CheckString(1)), &value); err != nil {
		return 0
	}
	switch v := value.(type) {
	case nil:
		L.Push(lua.LNil)
	case bool:
		L.Push(lua.LBool(v))
	case float64:
		L.Push(lua.LNumber(v))
	case string:
		L.Push(lua.LString(v))
	case []any:
		L.Push(L.CreateTable(len(v), 0))
	case map[string]any:
		L.Push(L.CreateTable(0, len(v)))
	}
	return 1
}
