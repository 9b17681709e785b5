// The file names neither the state nor a Lua package.
package callbyparamwithoutimport

import "example.org/host"

func First(h *host.H) { // caller is undecided
	h.L.CallByParam(h.Params("f"))
	h.L.Pop(1)
}
