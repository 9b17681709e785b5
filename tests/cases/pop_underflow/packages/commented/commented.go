package commented

import (
	/* The host (and its state) comes from here. */
	"example.com/cases/pop_underflow/packages/host"
)

func badPopsThreeBelowAComment(h *host.Host) {
	if h.Invoke("lookup") == nil {
		h.Lua.Pop(3) // want pop-underflow
	}
}
