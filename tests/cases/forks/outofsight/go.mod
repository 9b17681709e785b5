module example.com/cases/forks/outofsight

go 1.27

require example.org/metered/gopher-lua v1.0.0
