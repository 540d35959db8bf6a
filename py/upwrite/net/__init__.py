"""Parui, Datta and Pal's growing net of processors, extended from a chain to a graph."""

from .grow import grow_net

__all__ = ["grow_net"]
