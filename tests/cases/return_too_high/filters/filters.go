// Whoever filters a constant list may know how many elements pass.
package filters

import (
	"os"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"
)

var (
	columns = []string{"name", "_id", "size"}
	hidden  = map[string]bool{"_id": true}
)

func okByFirstByte(L *lua.LState) int { // is undecided
	for _, column := range columns {
		if column[0] != '_' {
			L.Push(lua.LString(column))
		}
	}
	return 2
}

func okByIndex(L *lua.LState) int { // is undecided
	for at := 0; at < len(columns); at++ {
		if strings.HasPrefix(columns[at], "_") {
			continue
		}
		L.Push(lua.LString(columns[at]))
	}
	return 2
}

func okByTable(L *lua.LState) int { // is undecided
	for _, column := range columns {
		if !hidden[column] {
			L.Push(lua.LString(column))
		}
	}
	return 2
}

func isPublic(column string) bool { return unicode.IsLetter(rune(column[0])) }

func okByHelper(L *lua.LState) int { // is undecided
	for _, column := range []string{"name", "_id", "size"} {
		if isPublic(column) {
			L.Push(lua.LString(column))
		}
	}
	return 2
}

func okEveryOther(L *lua.LState) int { // is undecided
	for at := range 4 {
		if at%2 == 0 {
			L.Push(lua.LNumber(at))
		}
	}
	return 2
}

func pushPublic(L *lua.LState, names []string) {
	for _, name := range names {
		if name[0] != '_' {
			L.Push(lua.LString(name))
		}
	}
}

func okInAHelper(L *lua.LState) int { // is undecided
	pushPublic(L, columns)
	return 2
}

func okUpToAMark(L *lua.LState) int { // is undecided
	for _, column := range columns {
		if column[0] == '_' {
			break
		}
		L.Push(lua.LString(column))
	}
	return 1
}

func okCounts(L *lua.LState) int {
	n := 0
	for _, column := range columns {
		if column[0] != '_' {
			L.Push(lua.LString(column))
			n++
		}
	}
	return n
}

func okHasACaseForEach(L *lua.LState) int { // is undecided
	for _, column := range columns {
		switch column {
		case "name", "_id":
			L.Push(lua.LString(column))
		case "size":
			L.Push(lua.LNumber(0))
		}
	}
	return 3
}

func badCountsThemAll(L *lua.LState) int { // is undecided
	for _, column := range columns {
		if column[0] != '_' {
			L.Push(lua.LString(column))
		}
	}
	return len(columns) // miss return-too-high
}

func badCountsMoreThanThereAre(L *lua.LState) int {
	for _, column := range columns {
		if column[0] != '_' {
			L.Push(lua.LString(column))
		}
	}
	return 4 // want return-too-high
}

func badScriptChooses(L *lua.LState) int {
	row := L.CheckTable(1)
	for _, column := range columns {
		if value := row.RawGetString(column); value != lua.LNil {
			L.Push(value)
		}
	}
	return 2 // want return-too-high
}

func badListIsNotKnown(L *lua.LState) int {
	for _, column := range strings.Fields(L.CheckString(1)) {
		if column[0] != '_' {
			L.Push(lua.LString(column))
		}
	}
	return 1 // want return-too-low
}

func badEnvironmentChooses(L *lua.LState) int {
	for _, column := range columns {
		if os.Getenv(column) != "" {
			L.Push(lua.LString(column))
		}
	}
	return 2 // want return-too-high
}

func badScriptMayNameNoColumn(L *lua.LState) int {
	for at, column := range columns {
		if L.CheckTable(1).RawGetString(column) != lua.LNil {
			L.Push(lua.LNumber(at))
			break
		}
	}
	return 1 // want returns-argument
}

func okFindsAConstant(L *lua.LState) int { // is undecided
	for at, column := range columns {
		if column == "size" {
			L.Push(lua.LNumber(at))
			break
		}
	}
	return 1
}

func okLettersOfAText(L *lua.LState) int { // is undecided
	for _, letter := range "x,y" {
		if letter != ',' {
			L.Push(lua.LNumber(letter))
		}
	}
	return 2
}

var (
	isKey   = map[string]bool{"name": true, "size": false}
	isDirty = map[string]bool{}
)

func okEntriesOfAMap(L *lua.LState) int { // is undecided
	for column, yes := range isKey {
		if yes {
			L.Push(lua.LString(column))
		}
	}
	return 1
}

func badMapIsFilledLater(L *lua.LState) int {
	for column, yes := range isDirty {
		if yes {
			L.Push(lua.LString(column))
		}
	}
	return 1 // want return-too-high
}

var chosen string

func Choose(column string) { chosen = column }

func badLooksForWhatAnybodySets(L *lua.LState) int {
	for _, column := range []string{"name", "size"} {
		if column == chosen {
			L.Push(lua.LString(column))
			break
		}
	}
	return 1 // want return-too-high
}
