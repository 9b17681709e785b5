"""A repository as GitHub hosts it, and the checkouts that actions/checkout makes of it."""

import os
import subprocess
import tempfile
import threading
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from tests.output.runner import ENVIRONMENT, TOKEN
from tests.output.validators import tool
from tests.vm.machine import write_files

NO_COMMIT = "0" * 40
AUTHORIZATION = "Basic " + b64encode(f"x-access-token:{TOKEN}".encode()).decode()


def git(folder, *arguments):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    return tool("git", *identity, *arguments, cwd=folder, env=ENVIRONMENT).strip()


class Origin:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.git("init", "--initial-branch=main")
        self.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.git("config", "uploadpack.allowFilter", "true")

    def git(self, *arguments):
        return git(self.folder, *arguments)

    def commit(self, files):
        write_files(self.folder, files)
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=change")
        return self.git("rev-parse", "HEAD")

    def merge_for_pull_request(self, head):
        self.git("switch", "--detach", "main")
        self.git("merge", "--no-ff", "--message=merge", head)
        self.git("update-ref", "refs/pull/1/merge", "HEAD")
        return self.git("rev-parse", "HEAD")

    def check_out(self, commit, *fetch_flags):
        """By default, of that commit alone."""
        workspace = Path(tempfile.mkdtemp(dir=self.folder.parent))
        git(workspace, "init")
        git(workspace, "remote", "add", "origin", self.folder.as_uri())
        git(workspace, "fetch", "--no-tags", *(fetch_flags or ["--depth=1"]), "origin", commit)
        git(workspace, "checkout", "--detach", commit)
        return workspace

    @contextmanager
    def served_privately(self):
        """Over HTTP on the loopback address, to requests that carry the job's token once."""
        with HTTPServer(("127.0.0.1", 0), _PrivateGit) as server:
            server.root = self.folder.parent
            threading.Thread(target=server.serve_forever, args=[0.01]).start()
            try:
                yield f"http://127.0.0.1:{server.server_port}"
            finally:
                server.shutdown()


class _PrivateGit(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.headers.get_all("Authorization") != [AUTHORIZATION]:
            self.send_error(403)
            return
        path, _, query = self.path.partition("?")
        request = {
            "GIT_PROJECT_ROOT": os.fspath(self.server.root),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = subprocess.check_output(
            ["git", "http-backend"], input=body, env=ENVIRONMENT | request
        )
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + reply)

    do_POST = do_GET
