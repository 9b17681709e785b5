"""Measures pushcheck's accuracy, speed and memory. docs/benchmarks.md gives the method."""
