package pool

import glua "github.com/yuin/gopher-lua"

type Pool struct{ idle chan *glua.LState }

func (p *Pool) Get() *glua.LState { return <-p.idle }

func (p *Pool) Put(L *glua.LState) {
	if L.IsClosed() {
		return
	}
	L.SetTop(0)
	select {
	case p.idle <- L:
	default:
		L.Close()
	}
}
