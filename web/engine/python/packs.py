"""Import modules straight from packs (see tools/runtime.py), as the browser's file system is slow."""

import marshal
import os
import sys
import zlib
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from types import ModuleType

TYPE_CHECKING = False  # typing is in a pack
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

ROOT = "/shipped/"
BYTECODE_HEADER = 16
ENDINGS = ("/__init__.pyc", ".pyc", EXTENSION_SUFFIXES[0])


class DownloadError(BaseException):
    """Not an Exception, so that no reader takes it for a fault of the user's file."""


class Packs:
    """A finder and a loader."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.awaited: dict[str, str] = {}  # for each file that has not arrived, the name of its pack
        self.download: Callable[[str], Any]  # set by the worker: gives the gzipped pack of that name

    def add(self, pack: bytes) -> None:
        for path, content in marshal.loads(pack).items():
            if isinstance(content, str):
                self.awaited[path] = content
                continue
            self.awaited.pop(path, None)
            if not path.endswith(".pyc"):  # data and extensions are opened by their paths
                os.makedirs(os.path.dirname(ROOT + path), exist_ok=True)
                with open(ROOT + path, "wb") as file:
                    file.write(content)
                content = b""
            self.files[path] = content

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        for path in (name.replace(".", "/") + ending for ending in ENDINGS):
            if path in self.awaited:
                self._fetch(self.awaited[path])
            if path in self.files:
                loader: Any = self if path.endswith(".pyc") else ExtensionFileLoader(name, ROOT + path)
                folders: list[str] | None = [] if path.endswith(ENDINGS[0]) else None
                return spec_from_file_location(
                    name, ROOT + path, loader=loader, submodule_search_locations=folders
                )
        return None

    def create_module(self, _: ModuleSpec) -> None:
        """The usual kind of module will do."""

    def exec_module(self, module: ModuleType) -> None:
        bytecode = self.files[str(module.__file__).removeprefix(ROOT)]
        exec(marshal.loads(memoryview(bytecode)[BYTECODE_HEADER:]), vars(module))

    def _fetch(self, name: str) -> None:
        try:
            pack = zlib.decompress(self.download(name).to_bytes(), wbits=31)
        except Exception as error:
            raise DownloadError(name) from error
        self.add(pack)


shipped = Packs()
sys.meta_path.insert(sys.meta_path.index(PathFinder), shipped)
