package sourcesofstate

import lua "github.com/yuin/gopher-lua"

type (
	pool    []*lua.LState
	factory func() *lua.LState
)

type provider interface {
	Current() *lua.LState
	Like(options struct {
		Depth int
	}) *lua.LState
}

type engine struct {
	name        string
	options     struct{ depth int }
	*lua.LState // embedded
}

type session struct{ engine }

type host struct {
	idle   pool
	create factory
	from   provider
	open   func(
		// Of the script.
		name string,
		depth int,
	) (*lua.LState, error)
	byName map[string]*lua.LState
	user   *session
}

func (h *host) all() pool { return h.idle }

func start() *lua.LState { return lua.NewState() }

var first = start()

var second = first
