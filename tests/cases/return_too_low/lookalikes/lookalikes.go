// Package lookalikes holds correct callbacks in the shapes that ordinary Go gives them.
package lookalikes

import (
	"bufio"
	"errors"
	"io"
	"net/url"
	"os"
	"regexp"
	"sort"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"
)

func okEOFCompared(L *lua.LState) int {
	line, err := bufio.NewReader(os.Stdin).ReadString('\n')
	if err == io.EOF {
		L.Push(lua.LNil)
	} else if err == nil {
		L.Push(lua.LString(line))
	}
	if err != nil && err != io.EOF {
		L.RaiseError("%v", err)
	}
	return 1
}

func okSplitInTwo(L *lua.LState) int {
	parts := strings.SplitN(L.CheckString(1), "=", 2)
	if len(parts) != 2 {
		return 0
	}
	for _, part := range parts {
		L.Push(lua.LString(part))
	}
	return 2
}

var version = regexp.MustCompile(`(\d+)\.(\d+)`)

func okSubmatches(L *lua.LState) int {
	groups := version.FindStringSubmatch(L.CheckString(1))
	if groups == nil {
		return 0
	}
	for _, group := range groups[1:] {
		L.Push(lua.LString(group))
	}
	return len(groups) - 1
}

func okCheckedTypes(L *lua.LState) int {
	L.CheckTypes(1, lua.LTString, lua.LTNumber)
	switch v := L.Get(1).(type) {
	case lua.LString:
		L.Push(lua.LNumber(len(v)))
	case lua.LNumber:
		L.Push(v)
	}
	return 1
}

func okSortedKeys(L *lua.LState) int {
	values, _ := url.ParseQuery(L.CheckString(1))
	keys := make([]string, 0, len(values))
	for key := range values {
		keys = append(keys, key)
	}
	sort.Strings(keys)
	for _, key := range keys {
		L.Push(lua.LString(key))
	}
	return len(values)
}

func okMadeSlice(L *lua.LState) int {
	out := make([]lua.LValue, 3)
	for i := range out {
		out[i] = lua.LNumber(i)
	}
	for _, v := range out {
		L.Push(v)
	}
	return 3
}

var once sync.Once

func okOnce(L *lua.LState) int {
	once.Do(func() { L.SetGlobal("ready", lua.LTrue) })
	L.Push(lua.LTrue)
	return 1
}

var mu sync.Mutex

func locked(body func()) {
	mu.Lock()
	defer mu.Unlock()
	body()
}

func okLocked(L *lua.LState) int {
	locked(func() { L.Push(lua.LTrue) })
	return 1
}

func okErrorList(L *lua.LState) int { // is undecided
	var problems []error
	for i := 1; i <= L.GetTop(); i++ {
		if err := os.Remove(L.CheckString(i)); err != nil {
			problems = append(problems, err)
		}
	}
	if len(problems) == 0 {
		L.Push(lua.LTrue)
		return 1
	}
	L.Push(lua.LNil)
	if err := errors.Join(problems...); err != nil {
		L.Push(lua.LString(err.Error()))
	}
	return 2
}

func okBitMask(L *lua.LState) int {
	flags := L.CheckInt(1)
	if flags&1 != 0 {
		L.Push(lua.LString("odd"))
	}
	if flags&1 == 0 {
		L.Push(lua.LString("even"))
	}
	return 1
}

func okClampedMode(L *lua.LState) int {
	switch min(max(L.CheckInt(1), 0), 2) {
	case 0:
		L.Push(lua.LString("off"))
	case 1:
		L.Push(lua.LString("low"))
	case 2:
		L.Push(lua.LString("high"))
	}
	return 1
}

func okMinOfThree(L *lua.LState) int {
	entries := os.Environ()
	n := min(len(entries), len(os.Args), 10)
	for i := range n {
		L.Push(lua.LString(entries[i]))
	}
	return n
}

func okMatrix(L *lua.LState) int {
	var m [2][3]float64
	for _, row := range m {
		for _, cell := range row {
			L.Push(lua.LNumber(cell))
		}
	}
	return 6
}

func okPointerToArray(L *lua.LState) int {
	v := L.CheckUserData(1).Value.(*[3]float64)
	for _, c := range v {
		L.Push(lua.LNumber(c))
	}
	return 3
}

func okDottedArray(L *lua.LState) int {
	for _, c := range [...]int{os.Getuid(), os.Getgid()} {
		L.Push(lua.LNumber(c))
	}
	return 2
}

func okDeferredPush(L *lua.LState) int {
	defer L.Push(lua.LTrue)
	return 1
}

func okReceive(L *lua.LState) int {
	v, ok := <-L.CheckChannel(1)
	var out lua.LValue
	if ok {
		out = v
	}
	if out == nil {
		out = lua.LNil
	}
	L.Push(out)
	return 1
}

func okAssignedInGoroutine(L *lua.LState) int {
	var out lua.LValue
	done := make(chan struct{})
	go func() {
		out = lua.LNumber(os.Getpid())
		close(done)
	}()
	<-done
	L.Push(out)
	return 1
}

func fill(out *lua.LValue) { *out = lua.LTrue }

func okAssignedThroughPointer(L *lua.LState) int {
	var out lua.LValue
	fill(&out)
	L.Push(out)
	return 1
}

func okRetryLoop(L *lua.LState) int {
	var err error
	for attempt := 0; attempt < 3; attempt++ {
		var dir string
		if dir, err = os.Getwd(); err == nil {
			L.Push(lua.LString(dir))
			break
		}
	}
	if err != nil {
		L.Push(lua.LNil)
		L.Push(lua.LString(err.Error()))
		return 2
	}
	return 1
}

type sink struct{ emit func(lua.LValue) }

func okMethodValueInField(L *lua.LState) int {
	s := sink{emit: L.Push}
	s.emit(lua.LTrue)
	return 1
}
