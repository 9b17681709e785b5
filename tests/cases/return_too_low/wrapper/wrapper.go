package wrapper

import lua "github.com/yuin/gopher-lua"

type Boxed struct{ raw lua.LValue }

type Shell struct{ vm *lua.LState }

func (s *Shell) box(text string) *Boxed { return &Boxed{lua.LString(text)} }

func (s *Shell) Give(text string) {
	boxed := s.box(text)
	s.vm.Push(boxed.raw)
}

func (s *Shell) Bind(entries map[string]interface{}) {
	for name, entry := range entries {
		if handler, is := entry.(func(*Shell) int); is {
			s.vm.Register(name, func(co *lua.LState) int { return handler(&Shell{co}) }) // is assumed
		}
	}
}
