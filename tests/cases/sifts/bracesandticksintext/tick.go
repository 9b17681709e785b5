package bracesandticksintext

const (
	first  = "`"
	sample = `
type T int
`
	height = 1
	last   = "`"
)
