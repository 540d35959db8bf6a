"""Alder and Attikiouzel's first level: a quadratic neuron for each processor."""

from .fit import fit_ellipses
from .gaussians import outlines

__all__ = ["fit_ellipses", "outlines"]
