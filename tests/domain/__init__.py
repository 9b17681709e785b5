"""The abstract domain, piece by piece."""
