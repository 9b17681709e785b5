"""Runs lowered functions over an abstract Lua stack, and finds where the counts disagree."""
