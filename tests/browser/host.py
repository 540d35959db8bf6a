"""A loopback server for dist/, under a sub-path and with no special header, that can be told to fail."""

import threading
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from tools.project import DIST, PYODIDE, WASM_WHEELS
from tools.server import StaticFiles

SUB_PATH = "/someone/upwrite/"
FOLDERS = {"/tests/": Path(__file__).parent, "/stock/": PYODIDE, "/wheels/": WASM_WHEELS}


class Host:
    """Faults are set by file name, such as "numpy.pack"."""

    def __init__(self):
        self.folder = DIST
        self.down = False
        self.asked = []
        self.missing = set()
        self.cut_short = set()
        self.replaced = {}
        self.policy = None
        self.python_allowed = threading.Event()
        self.python_allowed.set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.site = self.origin + SUB_PATH
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.python_allowed.set()
        self._server.shutdown()
        self._server.server_close()


class _Handler(StaticFiles):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments)

    def translate_path(self, path):
        path = urlsplit(path).path
        for prefix, folder in ({SUB_PATH: self.host.folder} | FOLDERS).items():
            if path.startswith(prefix):
                return str(folder / path.removeprefix(prefix))
        return ""

    def end_headers(self):
        if self.host.policy:
            self.send_header("Content-Security-Policy", self.host.policy)
        super().end_headers()

    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.host.asked.append(self.path)
        if self.host.down:
            return
        if name == "numpy.pack":
            self.host.python_allowed.wait()
        if name in self.host.missing:
            self.send_error(404)
        elif name in self.host.replaced:
            self._send(self.host.replaced[name], len(self.host.replaced[name]))
        elif name in self.host.cut_short:
            content = Path(self.translate_path(self.path)).read_bytes()
            self._send(content[: len(content) // 2], len(content))
        else:
            super().do_GET()

    def _send(self, content, promised_length):
        self.send_response(200)
        self.send_header("Content-Length", str(promised_length))
        self.end_headers()
        self.wfile.write(content)
