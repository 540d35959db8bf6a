"""A static file server for trying the built site on this computer."""

from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tools.project import BuildError


class StaticFiles(SimpleHTTPRequestHandler):
    # Windows takes types from the registry, which can call JavaScript plain text.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript"}  # noqa: RUF012

    def handle(self) -> None:
        with suppress(ConnectionError):  # a tab was closed or reloaded in the middle of a download
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for the build's own messages."""


def serve(folder: Path, port: int) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(StaticFiles, directory=str(folder)))
    except OSError as error:
        raise BuildError(f"Cannot serve on port {port}: {error.strerror}. Choose one with --port.") from error
    with server:
        print(f"Upwrite is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
        server.serve_forever()
