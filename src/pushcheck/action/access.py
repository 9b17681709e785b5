"""Lets the git commands of this step read the checkout and fetch from its server."""

import os
from base64 import b64encode
from pathlib import Path
from tempfile import mkdtemp

from pushcheck.files import git


def grant(root: str) -> None:
    _trust_any_owner()
    # The checkout may have kept no credentials. The job's token goes to its own server alone.
    key = f"http.{os.environ['GITHUB_SERVER_URL']}/.extraheader"
    token = b64encode(f"x-access-token:{os.environ['PUSHCHECK_TOKEN']}".encode()).decode()
    ssh_key = git.own_settings(root, r"^core\.sshcommand$")  # actions/checkout's `ssh-key`
    os.environ.update(git.settings((key, ""), (key, f"Authorization: Basic {token}"), *ssh_key))


def _trust_any_owner() -> None:
    """In a container, the checkout and its submodules have another owner.

    Before 2.38, git takes `safe.directory` from no source but a global or system file.
    Before 2.32, only XDG_CONFIG_HOME can name such a file.
    """
    xdg = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    named = os.environ.get("GIT_CONFIG_GLOBAL")
    folder = mkdtemp(dir=os.environ["RUNNER_TEMP"])
    file = Path(folder, "git", "config")
    file.parent.mkdir()
    earlier = [named] if named else [f"{xdg}/git/config", "~/.gitconfig"]
    paths = (Path(os.path.expanduser(path)).as_posix().replace('"', r"\"") for path in earlier)
    includes = "".join(f'path = "{path}"\n' for path in paths)
    file.write_bytes(os.fsencode(f"[include]\n{includes}[safe]\ndirectory = *\n"))
    os.environ.update(GIT_CONFIG_GLOBAL=str(file), XDG_CONFIG_HOME=folder)
