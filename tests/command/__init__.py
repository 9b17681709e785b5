"""The command and the hooks, run as users run them."""
