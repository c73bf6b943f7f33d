"""Serve a folder on loopback as GitHub Pages would: under a sub-path, compressed and cacheable."""

import gzip
import mimetypes
import threading
import time
from contextlib import contextmanager, suppress
from functools import cache, partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

SUB_PATH = "/some/book/"
# Named here because the system's own table may lack them, or have them wrong.
COMPRESSED_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}


@contextmanager
def serve(folder, on_send=lambda size: None, rate=None, on_ask=lambda address: None):
    """Yield the folder's address, which ends in a slash. `on_send` hears each body's size.

    With a `rate`, all the responses share one line of that many bits a second. `on_ask` hears
    each request first, and may drop its connection by raising ConnectionError.
    """
    with _Server(("127.0.0.1", 0), partial(_Pages, directory=folder)) as server:
        server.on_send, server.rate, server.free_at = on_send, rate, 0
        server.on_ask = on_ask
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


@cache
def _compressed(path, version):
    """`version` is only a key, so that an edited file is compressed afresh."""
    return gzip.compress(path.read_bytes(), compresslevel=6)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64
    line = threading.Lock()

    def wait_to_send(self, size):
        with self.line:
            self.free_at = done = max(self.free_at, time.monotonic()) + 8 * size / self.rate
        time.sleep(max(0, done - time.monotonic()))


class _Pages(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # a page may close while it is still loading
            super().handle()

    def log_message(self, *_):
        pass

    def copyfile(self, source, target):
        while piece := source.read(32_768 if self.server.rate else -1):
            if self.server.rate:
                self.server.wait_to_send(len(piece))
            target.write(piece)

    def send_head(self):
        address = urlsplit(self.path).path
        self.server.on_ask(address)
        if address.endswith("/"):
            address += "index.html"
        path = Path(self.translate_path(address.removeprefix(SUB_PATH)))
        if not address.startswith(SUB_PATH) or not path.is_file():
            return self.send_error(HTTPStatus.NOT_FOUND)

        stat = path.stat()
        version = f'"{stat.st_mtime_ns:x}-{stat.st_size:x}"'
        unchanged = self.headers["If-None-Match"] == version
        self.send_response(HTTPStatus.NOT_MODIFIED if unchanged else HTTPStatus.OK)
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("ETag", version)
        self.send_header("Vary", "Accept-Encoding")
        body = None if unchanged else self._describe_body(path, version)
        self.end_headers()
        return body

    def _describe_body(self, path, version):
        if path.suffix in COMPRESSED_TYPES and "gzip" in self.headers.get("Accept-Encoding", ""):
            body = _compressed(path, version)
            self.send_header("Content-Encoding", "gzip")
        else:
            body = path.read_bytes()
        kind = COMPRESSED_TYPES.get(path.suffix) or mimetypes.guess_type(path)[0]
        self.send_header("Content-Type", kind or "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.server.on_send(len(body))
        return BytesIO(body)
