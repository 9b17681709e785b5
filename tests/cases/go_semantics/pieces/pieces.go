// An iterator over the pieces of a text is as good as the list of them, on its first run.
package pieces

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func badCountsAnEmptyPiece(L *lua.LState) int {
	n := 0
	for piece := range strings.SplitSeq(L.CheckString(1), ",") {
		n++
		if piece == "" {
			continue
		}
		L.Push(lua.LString(piece))
	}
	return n // want return-too-high
}

func badCountsAComment(L *lua.LState) int {
	n := 0
	for line := range strings.Lines(L.CheckString(1)) {
		if !strings.HasPrefix(line, "#") {
			L.Push(lua.LString(line))
		}
		n++
	}
	return n // want return-too-high
}

func okCountsWhatItPushes(L *lua.LState) int {
	n := 0
	for piece := range strings.SplitSeq(L.CheckString(1), ",") {
		if piece != "" {
			L.Push(lua.LString(piece))
			n++
		}
	}
	return n
}

func okThereIsAlwaysAFirstPiece(L *lua.LState) int {
	for piece := range strings.SplitSeq(L.CheckString(1), ",") {
		L.Push(lua.LString(piece))
		break
	}
	return 1
}

func okPiecesOfAConstant(L *lua.LState) int { // is undecided
	for piece := range strings.SplitSeq("a,b", ",") {
		L.Push(lua.LString(piece))
	}
	return 2
}

func badRunsTheIteratorTwice(L *lua.LState) int { // is undecided
	lines := strings.Lines(L.CheckString(1))
	n := 0
	for range lines {
		n++
	}
	for line := range lines {
		L.Push(lua.LString(line))
	}
	return n
}

func okTextHasAFirstLine(L *lua.LState) int {
	text := L.CheckString(1)
	if text == "" {
		return 0
	}
	for line := range strings.Lines(text) {
		L.Push(lua.LString(line))
		break
	}
	return 1
}
