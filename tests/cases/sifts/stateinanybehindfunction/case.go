// Another package keeps the state in an `any` field, and a plain function takes it out.
package user

import (
	"example.com/cases/sifts/stateinanybehindfunction/host"
)

func badPopsAfterNoResult(h *host.Host) {
	host.Run(h)
	host.Drop(h) // want pop-underflow
}
