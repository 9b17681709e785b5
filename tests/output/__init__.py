"""Tests of the reports, the rule pages, the Action and the package."""
