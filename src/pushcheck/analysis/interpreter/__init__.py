"""Runs lowered functions over abstract states, and records what it observes."""
