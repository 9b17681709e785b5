"""The one switch for every device that only saves time. Results must not depend on it."""

import os


def are_on() -> bool:
    return os.environ.get("PUSHCHECK_NO_SIFTS") != "1"
