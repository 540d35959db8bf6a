"""Readers and writers."""

from .files import load, naming, read_ink, save, writer_for
from .pictures import picture_ink
from .upwrite_json import is_json, read_json

__all__ = ["is_json", "load", "naming", "picture_ink", "read_ink", "read_json", "save", "writer_for"]
