"""One check from paths to findings, for the command, the hooks, the Action and the server."""
