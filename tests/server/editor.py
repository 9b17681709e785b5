"""An editor's side of the protocol, with nothing shared with the server's library."""

import itertools
import json
import queue
import subprocess
import threading

PATIENCE = 120  # seconds; only a failing test waits so long


class Editor:
    """Files go by their names below the root, or by a URI."""

    def __init__(self, command, root, capabilities=None, **how):
        self.root = root
        self.received = []  # what the server sent of its own accord, and nobody has waited for
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.server = subprocess.Popen([*command, "--server"], cwd=root, **pipes, **how)
        self._numbers = itertools.count(1)
        self.versions = {}
        self._messages = queue.SimpleQueue()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()
        greeting = {"processId": None, "rootUri": root.as_uri(), "capabilities": capabilities or {}}
        self.offers = self.request("initialize", greeting)["capabilities"]
        self.notify("initialized", {})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """The output ends only when every process of the server has."""
        with self.server:
            self.server.stdin.close()
            self._listener.join(PATIENCE)
            self.server.kill()
        assert not self._listener.is_alive()

    def uri(self, name):
        return name if ":" in name else (self.root / name).as_uri()

    def open(self, name, text=None):
        text = (self.root / name).read_bytes().decode() if text is None else text
        item = self._next_version(name) | {"languageId": "go", "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def edit(self, name, text):
        change = {"textDocument": self._next_version(name), "contentChanges": [{"text": text}]}
        self.notify("textDocument/didChange", change)

    def tell(self, event, name):
        self.notify(f"textDocument/{event}", {"textDocument": {"uri": self.uri(name)}})

    def ask(self, feature, name, **params):
        document = {"textDocument": {"uri": self.uri(name)}}
        return self.request(f"textDocument/{feature}", document | params)

    def diagnostics(self, name):
        """The next ones for the present version of a file."""
        wanted = {"uri": self.uri(name), "version": self.versions[name]}
        message = self.wait_for(lambda message: wanted.items() <= message.get("params", {}).items())
        return message["params"]["diagnostics"]

    def notify(self, method, params):
        self._send({"method": method, "params": params})

    def request(self, method, params):
        number = next(self._numbers)
        self._send({"id": number, "method": method, "params": params})
        response = self.wait_for(lambda message: message.get("id") == number)
        assert "error" not in response, response
        return response["result"]

    def wait_for(self, is_wanted):
        while not (message := next(filter(is_wanted, self.received), None)):
            self.received.append(self._messages.get(timeout=PATIENCE))
            assert self.received[-1], "the server has quit"
        self.received.remove(message)
        return message

    def _next_version(self, name):
        self.versions[name] = next(self._numbers)
        return {"uri": self.uri(name), "version": self.versions[name]}

    def _send(self, message):
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def _listen(self):
        output = self.server.stdout
        while header := output.readline():
            while output.readline().strip():
                pass
            length = int(header.removeprefix(b"Content-Length:"))
            self._messages.put(json.loads(output.read(length)))
        self._messages.put(None)
