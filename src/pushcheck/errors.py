"""The one error that users are meant to see."""


class UserError(Exception):
    """pushcheck cannot do its job. The message is one line that names the cause."""
