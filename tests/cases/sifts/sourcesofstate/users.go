// None of these functions names the type of the state that it uses.
package sourcesofstate

func (h *host) fromNamedSlice() { // caller is assumed
	h.idle[0].Call(0, 0)
}

func (h *host) fromResultOfNamedSlice() { // caller is assumed
	h.all()[0].Call(0, 0)
}

func (h *host) fromNamedFunction() { // caller is assumed
	h.create().Call(0, 0)
}

func (h *host) fromInterface() { // caller is assumed
	h.from.Current().Call(0, 0)
}

func (h *host) fromLongSignature() { // caller is assumed
	vm, _ := h.open("main", 1)
	vm.Call(0, 0)
}

func (h *host) fromMap() { // caller is assumed
	h.byName["main"].Call(0, 0)
}

func (h *host) fromEmbedded() { // caller is assumed
	h.user.Call(0, 0)
}

func fromInferredVariable() { // caller is assumed
	second.Call(0, 0)
}

func (h *host) fromSignatureWithStruct() { // caller is assumed
	h.from.Like(struct{ Depth int }{}).Call(0, 0)
}
