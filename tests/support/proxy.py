"""A loopback proxy that notes what it is asked for, and passes nothing on."""

import threading
from contextlib import contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer

_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")


@contextmanager
def watching_proxy(monkeypatch):
    """Makes it the system's proxy, and gives the list of each connection's first line."""
    asked_for = []

    class Handler(StreamRequestHandler):
        timeout = 5

        def handle(self):
            line = "a connection that said nothing"
            try:
                line = self.rfile.readline().decode("latin-1").strip()
            finally:
                asked_for.append(line)

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        for name in (*_VARIABLES, *map(str.upper, _VARIABLES)):
            monkeypatch.setenv(name, f"http://127.0.0.1:{server.server_address[1]}")
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield asked_for
        finally:
            server.shutdown()
