"""Decides which findings are shown. Nothing here knows how they were found."""
