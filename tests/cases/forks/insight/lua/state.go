// Package lua stands for a fork of GopherLua that is kept in the repository. It has the few
// methods that the cases need, and some that the original lacks.
package lua

type LValue interface{}

type (
	LString string
	LNumber float64
)

var LNil LValue = struct{}{}

type P struct {
	Fn      LValue
	NRet    int
	Protect bool
}

type LState struct {
	slots []LValue
	gas   int
	reg   *registry
}

func (ls *LState) GetTop() int { return len(ls.slots) }

func (ls *LState) Push(value LValue) { ls.slots = append(ls.slots, value) }

func (ls *LState) Pop(n int) { ls.slots = ls.slots[:len(ls.slots)-n] }

func (ls *LState) Get(index int) LValue {
	if index < 0 {
		return ls.slots[len(ls.slots)+index]
	}
	return ls.slots[index-1]
}

func (ls *LState) CallByParam(p P, args ...LValue) error {
	ls.slots = append(ls.slots, make([]LValue, p.NRet)...)
	return nil
}

func (ls *LState) RaiseError(format string, args ...any) { panic(format) }

func (ls *LState) Gas() int { return ls.gas }

func (ls *LState) UseGas(amount int) {
	if ls.gas -= amount; ls.gas < 0 {
		ls.RaiseError("out of gas")
	}
}

func (ls *LState) PushFailure(message string) {
	ls.Push(LNil)
	ls.Push(LString(message))
}

func (ls *LState) Take() LValue {
	value := ls.Get(-1)
	ls.Pop(1)
	return value
}

func NewState() *LState { return &LState{} }
