// Package numbered has lists whose literals choose the number of each element.
package numbered

import lua "github.com/yuin/gopher-lua"

var (
	ranks    = [...]string{1: "ace", 11: "jack", 12: "queen"}
	quarters = []string{"", "spring", "summer", "autumn", "winter"}
	suits    = []string{"clubs", "hearts"}
	primes   = []int{0, 2, 3}
)

func OkKeysInPlace(list *lua.LTable) {
	for i, name := range []string{1: "gold", 2: "silver"} {
		if name != "" {
			list.RawSetInt(i, lua.LString(name))
		}
	}
}

func OkKeysInAPackageVariable(list *lua.LTable) {
	for i := 0; i < len(ranks); i++ {
		if ranks[i] != "" {
			list.RawSetInt(i, lua.LString(ranks[i]))
		}
	}
}

func OkPlaceholderAtZero(list *lua.LTable) {
	for i, name := range quarters {
		list.RawSetInt(i, lua.LString(name))
	}
}

func OkShiftedByAPlaceholder(list *lua.LTable, names []string) {
	for i, name := range append([]string{""}, names...) {
		list.RawSetInt(i, lua.LString(name))
	}
}

func BadSkipsEmptyNamesOnly(list *lua.LTable) {
	for i, name := range suits {
		if name != "" {
			list.RawSetInt(i, lua.LString(name)) // want list-from-zero
		}
	}
}

func BadZeroIsAnElement(list *lua.LTable) {
	for i := 0; i < len(primes); i++ {
		list.RawSetInt(i, lua.LNumber(primes[i])) // want list-from-zero
	}
}

func BadLiteralIsReplaced(list *lua.LTable, given []string) {
	names := []string{1: "gold"}
	names = given
	for i, name := range names {
		list.RawSetInt(i, lua.LString(name)) // want list-from-zero
	}
}
