module example.com/cases/callers/classified

go 1.23

require (
	github.com/pkg/errors v0.9.1
	github.com/yuin/gopher-lua v1.1.2
)
