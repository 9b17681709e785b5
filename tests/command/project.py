"""A folder of files in which a test runs pushcheck and git."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from typing import NamedTuple

PUSHCHECK = shutil.which("pushcheck", path=sysconfig.get_path("scripts"))


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Project:
    def __init__(self, root, environment):
        root.mkdir(exist_ok=True)
        self.root = root.resolve()
        self.environment = dict(environment)

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write({name: self.read(name).replace(old, new, 1)})

    def call(self, *command, cwd=".", env=None, **how):
        done = subprocess.run(
            command,
            cwd=self.root / cwd,
            env=self.environment | (env or {}),
            timeout=600,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | how,
        )
        streams = ((data or b"").decode(errors="replace") for data in (done.stdout, done.stderr))
        return Result(done.returncode, *streams)

    def git(self, *arguments):
        result = self.call("git", *arguments)
        assert result.status == 0, result
        return result.out.strip()

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=change")
        return self.git("rev-parse", "HEAD")

    def run(self, *arguments, prelude=None, **how):
        result = self.call(*command(prelude), *arguments, **how)
        assert "Traceback" not in result.err, result.err
        return result

    def findings(self, *arguments, **how):
        result = self.run("--format=json", *arguments, **how)
        assert result.status in (0, 1), result.err
        return result.json["findings"]

    def found(self, *arguments, **how):
        """Each finding as `path:line rule`."""
        return [f"{f['path']}:{f['line']} {f['rule']}" for f in self.findings(*arguments, **how)]

    def faulty_files(self, *arguments, **how):
        return [finding["path"] for finding in self.findings(*arguments, **how)]

    def refusal(self, *arguments, **how):
        """The one line with which pushcheck gives up."""
        result = self.run(*arguments, **how)
        assert (result.status, result.out) == (2, ""), result
        (line,) = result.err.splitlines()
        return line

    def on_terminal(self, *arguments, **how):
        """All that a terminal receives, which must fit its buffer."""
        screen, device = os.openpty()
        self.run(*arguments, stdout=device, stderr=device, **how)
        os.write(device, b"\0")
        received = b""
        while not received.endswith(b"\0"):
            received += os.read(screen, 4096)
        os.close(device)
        os.close(screen)
        return received[:-1].decode().replace("\r\n", "\n")


def command(prelude=None):
    """`prelude` is Python that runs first, to stage what a test cannot bring about from outside."""
    if prelude is None:
        return [PUSHCHECK]
    main = "import sys, pushcheck.cli; sys.exit(pushcheck.cli.main())"
    return [sys.executable, "-P", "-c", f"{prelude}\n{main}"]


def denied(name):
    """A prelude that makes a file or folder unreadable, which chmod does not do for root."""
    return f"""
import sys
def deny(event, arguments):
    if event in ("open", "os.scandir") and str(arguments[0]).endswith({name!r}):
        raise PermissionError(13, "Permission denied")
sys.addaudithook(deny)
"""
