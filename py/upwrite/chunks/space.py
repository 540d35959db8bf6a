"""The upwrite space, in which an ellipse's neighbour is a point (x, y, θ), and prediction there."""

import numpy as np

from ..arrays import unit
from ..model import Complexes, Floats


def upwrite(centres: Complexes, axes: Complexes, next_centres: Complexes, next_axes: Complexes) -> Floats:
    """Write each neighbour in its ellipse's frame, with their distance as the unit: (n, 3).

    Axes are unit vectors that point from the ellipse toward the neighbour. A line gives (1, 0, 0)
    at any size and angle, and an arc that turns by θ gives (cos θ/2, sin θ/2, θ).

    >>> upwrite(np.array([2 + 1j]), np.array([1j]), np.array([2 + 8j]), np.array([1j])).tolist()
    [[1.0, 0.0, 0.0]]
    """
    place = unit(next_centres - centres) * axes.conj()
    return np.column_stack([place.real, place.imag, np.angle(next_axes * axes.conj())])


def surprise(neighbours: Floats, turns: Floats | float, *, turn_spread: float, side_spread: float) -> Floats:
    """How unlikely each upwritten neighbour is on an arc expected to turn by `turns`, in nats.

    This is the paper's entropy: the negative log-likelihood under the arc's Gaussian cluster, here
    counted from the cluster's peak. The cluster is long where arcs turn more or less (`turn_spread`)
    and thin where the neighbour lies off any arc (`side_spread`), both in radians.
    """
    x, y, theta = neighbours.T
    off_arc = np.arctan2(y, x) - theta / 2
    nats: Floats = ((theta - turns) / turn_spread) ** 2 / 2 + (off_arc / side_spread) ** 2 / 2
    return nats
