// Package relatedanswers relies on what the standard library promises of its results.
package relatedanswers

import (
	"crypto/sha256"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func okCutLast(L *lua.LState) int {
	s := L.CheckString(1)
	a, b, ok := strings.CutLast(s, ".")
	L.Push(lua.LString(a))
	if ok {
		L.Push(lua.LString(b))
	}
	if strings.Contains(s, ".") {
		return 2
	}
	return 1
}

func okCollect(L *lua.LState) int {
	m := map[string]int{}
	m[L.CheckString(1)] = 1
	ks := slices.Collect(maps.Keys(m))
	for _, k := range ks {
		L.Push(lua.LString(k))
	}
	return len(m)
}

func okContains(L *lua.LState) int { // is undecided
	xs := strings.Fields(L.CheckString(1))
	if slices.Contains(xs, "a") {
		L.Push(lua.LTrue)
	}
	if slices.Index(xs, "a") >= 0 {
		return 1
	}
	return 0
}

func okRepeat(L *lua.LState) int { // is undecided
	for _, v := range slices.Repeat([]lua.LValue{lua.LNil}, 3) {
		L.Push(v)
	}
	return 3
}

func okMin(L *lua.LState) int { // is undecided
	n := min(L.GetTop(), 3, 5)
	for i := range n {
		L.Push(L.Get(i + 1))
	}
	return min(n, 3)
}

func okSum(L *lua.LState) int { // is undecided
	for _, b := range sha256.Sum256(nil) {
		L.Push(lua.LNumber(b))
	}
	return 32
}

func okMatch(L *lua.LState) int { // is undecided
	re, s := regexp.MustCompile("a"), L.CheckString(1)
	if re.MatchString(s) {
		L.Push(lua.LTrue)
	}
	if re.FindStringIndex(s) != nil {
		return 1
	}
	return 0
}

func okAbs(L *lua.LState) int { // is undecided
	s := L.CheckString(1)
	if filepath.IsAbs(s) {
		L.Push(lua.LTrue)
	}
	if strings.HasPrefix(s, "/") {
		return 1
	}
	return 0
}

func okStat(L *lua.LState) int { // is undecided
	fi, err := os.Stat(L.CheckString(1))
	if err != nil {
		return 0
	}
	if fi.IsDir() {
		L.Push(lua.LString("dir"))
	}
	if !fi.Mode().IsDir() {
		L.Push(lua.LString("file"))
	}
	return 1
}

func okParse(L *lua.LState) int { // is undecided
	s := L.CheckString(1)
	if _, err := strconv.Atoi(s); err != nil {
		return 0
	}
	if f, err := strconv.ParseFloat(s, 64); err == nil {
		L.Push(lua.LNumber(f))
	}
	return 1
}

func badAnswersAboutTwoValues(L *lua.LState) int {
	if filepath.IsAbs(L.CheckString(1)) {
		L.Push(lua.LTrue)
	}
	if filepath.IsLocal(L.CheckString(2)) {
		return 1 // want returns-argument
	}
	return 0 // want return-too-low
}
