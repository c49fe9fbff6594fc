"""A publisher's web server on loopback, which can misbehave as real ones do."""

import gzip
import threading
from contextlib import contextmanager
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

LONG_AGO = "Wed, 01 Jan 2020 00:00:00 GMT"


class Publisher(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}
        self.faults = {}
        """By path: a status, one with headers, or what to do, for each coming request in turn."""
        self.validator = "ETag"
        self.modified = LONG_AGO
        self.statuses = []
        self.requests = []
        self.stalled, self.resume = threading.Event(), threading.Event()

    def handle_error(self, request, client_address):
        """Clients hang up on purpose."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, path = self.server, urlsplit(self.path).path
        server.requests.append((self.path, self.headers))
        fault = server.faults[path].pop(0) if server.faults.get(path) else ""
        if isinstance(fault, tuple):
            return self._answer(*fault)
        if isinstance(fault, int) or path not in server.files:
            return self.send_error(fault or 404)
        body = server.files[path]
        tag = f'"{sha256(body).hexdigest()}"'
        value, condition = {
            "ETag": (tag, "If-None-Match"),
            "Last-Modified": (server.modified or self.date_time_string(), "If-Modified-Since"),
        }.get(server.validator, ("none", "none"))
        if self.headers[condition] == value and not fault:
            return self._answer(304, {})
        headers = {server.validator: value}
        if "packed" in fault:
            body = body if path.endswith(".gz") else gzip.compress(body)
            headers["Content-Encoding"] = "gzip"
        if "no length" not in fault:
            headers["Content-Length"] = len(body)
        self._answer(200, headers)
        self.wfile.write(body[: len(body) // 2] if "cut" in fault or "stall" in fault else body)
        if "stall" in fault:
            server.stalled.set()
            server.resume.wait(60)
        return None

    def _answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_request(self, code, size=None):
        self.server.statuses.append(int(code))

    def log_message(self, *args):
        pass


@contextmanager
def publishing():
    with Publisher() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.resume.set()
            server.shutdown()
