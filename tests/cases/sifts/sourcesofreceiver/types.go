package sourcesofreceiver

import "example.com/cases/sifts/sourcesofreceiver/vm"

type service struct {
	main    *vm.Engine
	wrapped vm.Wrapper
	byName  vm.Engines
}

func current() *vm.Engine { return vm.New() }

var inferred = current()

type mode int

const (
	quiet mode = iota
	loud
)

func (mode) ask()  { inferred.Ask() }
func (mode) drop() { inferred.Drop() }
