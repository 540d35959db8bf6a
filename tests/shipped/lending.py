"""Lend objects between two Pythons, so that tests in WebAssembly can use CPython's SciPy and Pillow.

Plain data and arrays are copied. Anything else stays where it is, and the other side gets a `Borrowed`.
"""

import builtins
import io
import operator
import os
import pickle
import struct
from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

SCALARS = (type(None), bool, int, float, complex, str, bytes, bytearray, slice)
SPECIAL = {
    "call": operator.call,
    "getattr": getattr,
    "setattr": setattr,
    "getitem": operator.getitem,
    "setitem": operator.setitem,
    "contains": operator.contains,
    "eq": lambda own, other: not isinstance(other, Borrowed) and own == other,
    "iter": iter,
    "next": next,
    "len": len,
    "bool": bool,
    "float": float,
    "repr": repr,
    "str": str,
    "enter": lambda manager: manager.__enter__(),
}
ACTIONS = SPECIAL | {"import": import_module}


class Ticket(NamedTuple):
    number: int
    is_senders: bool


class Borrowed:
    def __init__(self, peer, number):
        vars(self).update(_peer=peer, _number=number)

    def __hash__(self):
        return self._number

    def __exit__(self, *_):
        self._peer.ask("getattr", self, "__exit__")(None, None, None)


def _forward(action):
    return lambda self, /, *arguments, **options: self._peer.ask(action, self, *arguments, **options)


for _action in SPECIAL:
    setattr(Borrowed, f"__{_action}__", _forward(_action))


class Peer:
    """One end of a pair of pipes. It answers the other's questions while it waits for an answer itself."""

    def __init__(self, incoming, outgoing):
        self._incoming, self._outgoing, self._lent = incoming, outgoing, {}

    def ask(self, action, /, *arguments, **options):
        self._send(action, (os.getcwd(), arguments, options))  # noqa: PTH109 - as text, for both Pythons
        return self.serve()

    def serve(self):
        while True:
            kind, content = pickle.load(self._incoming)
            content = self._arrived(content)
            if kind == "return":
                return content
            if kind == "raise":
                raise content
            folder, arguments, options = content
            try:
                os.chdir(folder)
                self._send("return", ACTIONS[kind](*arguments, **options))
            except Exception as error:
                self._send("raise", _as_builtin(error))

    def _send(self, kind, content):
        content = content if kind == "raise" else self._leaving(content)
        self._outgoing.write(pickle.dumps((kind, content), protocol=4))
        self._outgoing.flush()

    def _leaving(self, value):
        if type(value) in (tuple, list, dict):
            return _mapped(self._leaving, value)
        if type(value) in SCALARS or isinstance(value, np.ndarray | np.generic):
            return value
        if isinstance(value, PurePath):
            return str(value)
        if isinstance(value, Borrowed):
            return Ticket(value._number, is_senders=False)
        self._lent[id(value)] = value
        return Ticket(id(value), is_senders=True)

    def _arrived(self, value):
        if isinstance(value, Ticket):
            return Borrowed(self, value.number) if value.is_senders else self._lent[value.number]
        return _mapped(self._arrived, value) if type(value) in (tuple, list, dict) else value


def _mapped(function, items):
    if isinstance(items, dict):
        return {function(key): function(value) for key, value in items.items()}
    return type(items)(map(function, items))


def _as_builtin(error):
    """The other side may not have the error's own class."""
    known = (*vars(builtins).values(), io.UnsupportedOperation, struct.error)
    kind = next(kind for kind in type(error).__mro__ if any(kind is one for one in known))
    return error if kind is type(error) else kind(str(error))
