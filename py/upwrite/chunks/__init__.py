"""Alder and Attikiouzel's second level: upwrite the ellipses, and cut where prediction fails."""

from .cut import chunk_outlines, cut_chunks

__all__ = ["chunk_outlines", "cut_chunks"]
