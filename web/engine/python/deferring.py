"""Put off the modules that Pyodide, NumPy and zipfile import as they start, but that a trace does not use.

While Python starts, each has a stand-in, which imports the real module when somebody first uses it.
"""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import PurePosixPath
from types import ModuleType
from typing import Any

# Each module, and the functions that others import from it by name.
DEFERRED: dict[str, tuple[str, ...]] = {
    "asyncio": (),
    "bz2": (),
    "compression.zstd": (),
    "ctypes": (),
    "lzma": (),
    "numpy.linalg": ("eigvals", "inv", "lstsq", "matrix_power"),
    "pickle": (),
    "platform": (),
    "shutil": (),
    "sysconfig": (),
}
# Pyodide's event loop and its installer of packages are left out. This is all that its start asks of them.
LEFT_OUT: dict[str, dict[str, object]] = {
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "SITE_PACKAGES": PurePosixPath("/lib"),
        "DSO_DIR": PurePosixPath("/lib"),
        "init_loaded_packages": lambda: None,
    },
}


class StandIn(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # the import system asks every module for such names
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def begin() -> None:
    for name, functions in DEFERRED.items():
        sys.modules[name] = _stand_in(name, **{one: _forwarder(name, one) for one in functions})
    sys.modules.update({name: _stand_in(name, **known) for name, known in LEFT_OUT.items()})


def end() -> None:
    """From here on, an import statement gives the real module."""
    for name in [name for name, module in sys.modules.items() if isinstance(module, StandIn)]:
        del sys.modules[name]
    # np.unique and np.median ask if an array is masked. None is, until numpy.ma loads and takes this place.
    masked = _stand_in("numpy.ma", is_masked=lambda _: False, isMaskedArray=lambda _: False)
    vars(sys.modules["numpy"]).setdefault("ma", masked)


def _stand_in(name: str, **known: object) -> StandIn:
    module = StandIn(name)
    vars(module).update(known)
    return module


def _forwarder(module: str, function: str) -> Callable[..., Any]:
    return lambda *arguments, **options: getattr(import_module(module), function)(*arguments, **options)
