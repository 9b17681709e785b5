// Package witnesses covers what the rest of a file shows about code that is not followed.
package witnesses

import (
	"os"

	"example.com/cases/callbacks/witnesses/units"
	lua "github.com/yuin/gopher-lua"
)

// Nothing in sight implements it.
type Auditor interface{ Record(*lua.LState) }

type Service struct{ primary, backup Auditor }

func (s *Service) okShowsThatItPushesNothing(L *lua.LState) int { // is assumed
	s.primary.Record(L)
	L.Push(lua.LTrue)
	return 1
}

// Another value of the interface may have another type.
func (s *Service) okAnotherValueMayPush(L *lua.LState) int { // is undecided
	s.backup.Record(L)
	L.Push(lua.LTrue)
	return 2
}

func okImportedIntegerType(L *lua.LState) int {
	L.Push(lua.LTrue)
	return int(units.Count(1))
}

func badImportedIntegerType(L *lua.LState) int {
	L.Push(lua.LTrue)
	return int(units.Count(0)) // want return-too-low
}

func pushHandle(L *lua.LState, file *os.File) *lua.LUserData {
	if file == nil {
		return nil
	}
	handle := L.NewUserData()
	handle.Value = file
	L.Push(handle)
	return handle
}

func okHelperMayGiveUp(L *lua.LState) int { // is assumed
	pushHandle(L, os.Stdout)
	return 1
}

func okSelfIsMovedToTheTop(L *lua.LState) int {
	self := L.CheckUserData(1)
	L.Remove(1)
	L.Push(self)
	return 1
}

func okPadsToARequestedCount(L *lua.LState) int {
	n := L.CheckInt(1)
	if n < 0 {
		L.ArgError(1, "must not be negative")
	}
	for range n {
		L.Push(lua.LNil)
	}
	return n
}

func badSurplusBeforeAScriptsResults(L *lua.LState) int {
	fn := L.CheckFunction(1)
	L.Push(lua.LTrue)
	base := L.GetTop()
	L.Push(fn)
	L.Call(0, lua.MultRet)
	return L.GetTop() - base // want return-too-low
}

func okVisitorOutOfSight(visit func(lua.LValue, lua.LValue)) lua.LGFunction {
	return func(L *lua.LState) int {
		L.CheckTable(1).ForEach(visit)
		return 0
	}
}
