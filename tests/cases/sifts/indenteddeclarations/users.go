package indenteddeclarations

func (h *host) fromField() {
	h.vm.DoString("ready = true")
	h.vm.Pop(1) // want pop-underflow
}

func fromVariable() {
	shared.DoString("ready = true")
	shared.Pop(1) // want pop-underflow
}
