"""The language server, through its protocol and through Neovim."""
