module example.com/cases/callbacks/remotefork

go 1.23

require example.org/metered/gopher-lua v1.0.0
