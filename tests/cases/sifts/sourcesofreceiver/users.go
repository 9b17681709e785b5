// None of these functions names the type whose methods it calls.
package sourcesofreceiver

import engine "example.com/cases/sifts/sourcesofreceiver/vm"

func (s *service) fromField() {
	s.main.Ask()
	s.main.Drop() // want pop-underflow
}

func (s *service) fromEmbedded() {
	s.wrapped.Ask()
	s.wrapped.Drop() // want pop-underflow
}

func (s *service) fromNamedMap() {
	one := s.byName["main"]
	one.Ask()
	one.Drop() // want pop-underflow
}

func fromResult() {
	one := current()
	one.Ask()
	one.Drop() // want pop-underflow
}

func fromInferredVariable() {
	inferred.Ask()
	inferred.Drop() // want pop-underflow
}

func fromFunctionAround() func() {
	one := current()
	return func() {
		one.Ask()
		one.Drop() // want pop-underflow
	}
}

func throughAlias() {
	engine.Ask()
	engine.Drop() // want pop-underflow
}

func fromConstant() {
	loud.ask()
	loud.drop() // want pop-underflow
}
