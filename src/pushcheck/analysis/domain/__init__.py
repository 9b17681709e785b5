"""Values, stacks and states: plain data. Pieces of Go appear here only as labels."""
