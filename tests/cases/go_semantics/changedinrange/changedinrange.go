// A loop over a map skips the entries that it deletes first, and may get those that it adds.
package changedinrange

import (
	"maps"

	lua "github.com/yuin/gopher-lua"
)

type Cache struct{ hits, misses map[string]int }

func (c *Cache) badDeletesAnotherKey(L *lua.LState) int { // is undecided
	n := len(c.hits)
	for name := range c.hits {
		L.Push(lua.LString(name))
		delete(c.hits, "old "+name)
	}
	return n
}

func (c *Cache) badAddsKeys(L *lua.LState) int { // is undecided
	n := len(c.hits)
	for name, hits := range c.hits {
		L.Push(lua.LString(name))
		if hits > 9 {
			c.hits["hot "+name] = 0
		}
	}
	return n
}

func (c *Cache) badClears(L *lua.LState) int { // is undecided
	n := len(c.hits)
	for name := range c.hits {
		L.Push(lua.LString(name))
		clear(c.hits)
	}
	return n
}

func (c *Cache) badThroughAnIterator(L *lua.LState) int { // is undecided
	n := len(c.hits)
	for name := range maps.Keys(c.hits) {
		L.Push(lua.LString(name))
		delete(c.hits, "total")
	}
	return n
}

func badMapOfItsOwn(L *lua.LState) int { // is undecided
	sides := map[string]string{"left": "right", "right": "left"}
	for side, other := range sides {
		L.Push(lua.LString(side))
		delete(sides, other)
	}
	return 2
}

func (c *Cache) forget(name string) { delete(c.hits, name) }

func (c *Cache) badHelperDeletesAnotherKey(L *lua.LState) int { // is undecided
	n := len(c.hits)
	for name := range c.hits {
		L.Push(lua.LString(name))
		c.forget("old " + name)
	}
	return n
}

func (c *Cache) okHelperDeletesThisKey(L *lua.LState) int {
	n := len(c.hits)
	for name := range c.hits {
		L.Push(lua.LString(name))
		c.forget(name)
	}
	return n
}

func (c *Cache) okUpdatesThisKey(L *lua.LState) int {
	for name := range c.hits {
		L.Push(lua.LString(name))
		c.hits[name]++
	}
	return len(c.hits)
}

func (c *Cache) okChangesAnotherMap(L *lua.LState) int {
	n := len(c.hits)
	for name := range c.hits {
		L.Push(lua.LString(name))
		delete(c.misses, "old "+name)
	}
	return n
}

func (c *Cache) okCountsItsTurns(L *lua.LState) int {
	n := 0
	for name := range c.hits {
		L.Push(lua.LString(name))
		delete(c.hits, "old "+name)
		n++
	}
	return n
}

func (c *Cache) okClearsAfterTheFirst(L *lua.LState) int { // is undecided
	if len(c.hits) == 0 {
		return 0
	}
	for name := range c.hits {
		L.Push(lua.LString(name))
		clear(c.hits)
	}
	return 1
}

func (c *Cache) badReturnsOnlyTheLast(L *lua.LState) int {
	for name := range c.hits {
		L.Push(lua.LString(name))
		delete(c.hits, "old "+name)
	}
	return 1 // want return-too-high
}

func (c *Cache) badEvictsAnyKey(L *lua.LState) int { // is undecided
	n := len(c.hits)
	for name := range c.hits {
		L.Push(lua.LString(name))
		for other := range c.hits {
			delete(c.hits, other)
			break
		}
	}
	return n
}
