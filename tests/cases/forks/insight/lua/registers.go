package lua

type registry struct{ top int }

func (r *registry) Top() int { return r.top }

func (ls *LState) printTop() { println("top:", ls.reg.Top()) }

func okLooksAtRegisters(L *LState) int { // is assumed
	L.printTop()
	return 0
}
