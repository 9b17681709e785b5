"""Go, and nothing of Lua: syntax, names, types, and functions lowered to a small form."""
