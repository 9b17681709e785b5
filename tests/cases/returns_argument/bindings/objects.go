package bindings

import (
	"bufio"
	"io"
	"reflect"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (c *client) isClosed() bool { return c.closed }

func (c *client) size() int { return len(c.rows) }

func okGetterTwice(L *lua.LState) int {
	c := checkClient(L)
	L.Push(lua.LBool(!c.isClosed()))
	if c.isClosed() {
		L.Push(lua.LString("closed"))
	}
	if c.isClosed() {
		return 2
	}
	return 1
}

func okFieldLength(L *lua.LState) int {
	c := checkClient(L)
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, row := range c.rows {
		L.Push(lua.LString(row))
	}
	return len(c.rows)
}

func okLengthByMethod(L *lua.LState) int {
	c := checkClient(L)
	for i := 0; i < c.size(); i++ {
		L.Push(lua.LString(c.rows[i]))
	}
	return c.size()
}

func badClearedBeforeCounting(L *lua.LState) int {
	c := checkClient(L)
	for _, row := range c.rows {
		L.Push(lua.LString(row))
	}
	c.rows = nil
	return len(c.rows) // want return-too-low
}

func (c *client) close() { c.closed = true }

func badFlagChangedByMethod(L *lua.LState) int {
	c := checkClient(L)
	if c.closed {
		L.Push(lua.LFalse)
	}
	c.close()
	if c.closed {
		return 1 // want returns-argument
	}
	return 0
}

func badFlagChangedByAlias(L *lua.LState) int {
	c := checkClient(L)
	same := c
	if c.closed {
		L.Push(lua.LFalse)
	}
	same.closed = true
	if c.closed {
		return 1 // want returns-argument
	}
	return 0
}

func (c *client) read(L *lua.LState) {
	if len(c.rows) == 0 {
		c.err = io.EOF
		return
	}
	c.err = nil
	L.Push(lua.LString(c.rows[0]))
}

func okErrorKeptInField(L *lua.LState) int {
	c := checkClient(L)
	if c.read(L); c.err != nil {
		return nilAndError(L, c.err)
	}
	return 1
}

func okReadsByFormat(L *lua.LState) int {
	reader, top := bufio.NewReader(checkClient(L).conn), L.GetTop()
	for i := 2; i <= top; i++ {
		switch L.CheckString(i) {
		case "*l":
			line, err := reader.ReadString('\n')
			if err != nil {
				L.Push(lua.LNil)
				goto done
			}
			L.Push(lua.LString(line))
		default:
			L.ArgError(i, "unknown format")
		}
	}
done:
	return L.GetTop() - top
}

func okReflectResults(L *lua.LState) int {
	fn := reflect.ValueOf(L.CheckUserData(1).Value)
	out := fn.Call(nil)
	if len(out) > 0 && out[len(out)-1].IsNil() {
		out = out[:len(out)-1]
	}
	for _, value := range out {
		L.Push(lua.LString(value.String()))
	}
	return len(out)
}

func okAtMostThree(L *lua.LState) int {
	rows := checkClient(L).rows
	n := min(len(rows), 3)
	for _, row := range rows[:n] {
		L.Push(lua.LString(row))
	}
	return n
}

func badLimitNotCounted(L *lua.LState) int {
	rows := checkClient(L).rows
	for i, row := range rows {
		if i >= 3 {
			break
		}
		L.Push(lua.LString(row))
	}
	return len(rows) // want return-too-high
}

func okIndexOutlivesLoop(L *lua.LState) int {
	rows := checkClient(L).rows
	var i int
	for i = 0; i < len(rows) && rows[i] != ""; i++ {
		L.Push(lua.LString(rows[i]))
	}
	return i
}

func okReturnsIndexEarly(L *lua.LState) int {
	rows := checkClient(L).rows
	for i, row := range rows {
		L.Push(lua.LString(row))
		if row == "" {
			return i + 1
		}
	}
	return len(rows)
}

func okSubtractsSkipped(L *lua.LState) int {
	rows := checkClient(L).rows
	n := len(rows)
	for _, row := range rows {
		if row == "" {
			n--
			continue
		}
		L.Push(lua.LString(row))
	}
	return n
}

func okMatrix(L *lua.LState) int {
	var matrix [2][3]float64
	for row := 0; row < 2; row++ {
		for column := 0; column < 3; column++ {
			L.Push(lua.LNumber(matrix[row][column]))
		}
	}
	return 6
}

var channels = []string{"r", "g", "b"}

func okPackageList(L *lua.LState) int {
	for _, name := range channels {
		L.Push(L.GetField(L.Get(1), name))
	}
	return 3
}

func okSplitIsNeverEmpty(L *lua.LState) int {
	for _, part := range strings.SplitN(L.CheckString(1), "=", 2)[:1] {
		L.Push(lua.LString(part))
	}
	return 1
}

func okFixedCaptures(L *lua.LState) int {
	bounds := regexp.MustCompile(`\d+`).FindStringIndex(L.CheckString(1))
	if bounds == nil {
		return 0
	}
	for _, at := range bounds {
		L.Push(lua.LNumber(at))
	}
	return len(bounds)
}

func okSingleEntry(L *lua.LState) int {
	fields := checkClient(L).fields
	if len(fields) != 1 {
		return 0
	}
	for key := range fields {
		L.Push(lua.LString(key))
	}
	return 1
}

func okNextLoop(L *lua.LState) int {
	table, n := L.CheckTable(1), 0
	for key, _ := table.Next(lua.LNil); key != lua.LNil; key, _ = table.Next(key) {
		L.Push(key)
		n++
	}
	return n
}
