"""A repository as GitHub hosts it, and the checkouts that actions/checkout makes of it."""

import subprocess
import tempfile
import threading
from base64 import b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from tests.command.project import Project
from tests.output.runner import TOKEN

NO_COMMIT = "0" * 40
AUTHORIZATION = "Basic " + b64encode(f"x-access-token:{TOKEN}".encode()).decode()


def state(project):
    """It changes with any write to the work tree or to git's files."""
    return {path: path.stat().st_mtime_ns for path in project.root.rglob("*")}


class Origin(Project):
    def __init__(self, root, environment):
        super().__init__(root, environment)
        self.git("init", "--initial-branch=main")
        self.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.git("config", "uploadpack.allowFilter", "true")

    def add(self, files):
        return self.write(files).commit()

    def merge_for_pull_request(self, head):
        self.git("switch", "--detach", "main")
        self.git("merge", "--no-ff", "--message=merge", head)
        self.git("update-ref", "refs/pull/1/merge", "HEAD")
        return self.git("rev-parse", "HEAD")

    def check_out(self, commit, *fetch_flags, sparse=None):
        """By default, of that commit alone."""
        workspace = Project(Path(tempfile.mkdtemp(dir=self.root.parent)), self.environment)
        workspace.git("init")
        workspace.git("remote", "add", "origin", self.root.as_uri())
        workspace.git("fetch", "--no-tags", *(fetch_flags or ["--depth=1"]), "origin", commit)
        if sparse:
            workspace.git("sparse-checkout", "set", sparse)
        workspace.git("checkout", "--detach", commit)
        return workspace

    @contextmanager
    def served_privately(self):
        """Over HTTP on the loopback address, to requests that carry the job's token once."""
        with HTTPServer(("127.0.0.1", 0), _PrivateGit) as server:
            server.origin = self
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
            "GIT_PROJECT_ROOT": str(self.server.origin.root.parent),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
        }
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        env = self.server.origin.environment | request
        reply = subprocess.check_output(["git", "http-backend"], input=body, env=env)
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + reply)

    do_POST = do_GET
