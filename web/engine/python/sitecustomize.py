"""Python runs this as it starts, before Pyodide's own modules. web/engine/boot.js then calls jobs.prepare."""

import gc
import os
from importlib import import_module

import packs

STDLIB = "/stdlib.pack"  # boot.js puts it there

gc.disable()  # imports make many objects, and hardly any garbage
with open(STDLIB, "rb") as file:
    packs.shipped.add(file.read())
os.remove(STDLIB)
import_module("deferring").begin()
