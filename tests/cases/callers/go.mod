module example.com/cases/callers

go 1.23

require (
	github.com/rs/zerolog v1.33.0
	github.com/sirupsen/logrus v1.9.3
	github.com/stretchr/testify v1.9.0
	github.com/yuin/gopher-lua v1.1.2
)
