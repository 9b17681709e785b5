module example.com/vm

go 1.27

require github.com/yuin/gopher-lua v1.1.2
