"""Finds GopherLua stack miscounts in Go source."""

__version__ = "0.1.0"
