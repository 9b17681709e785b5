"""Finds and reads Go files, on disk or in a git commit. Nothing here parses Go."""
