"""Measure the claims of Alder and Attikiouzel (1992). Each trial has its own seed, turn and scale."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.vq import kmeans2
from scipy.spatial import KDTree

from tools.project import table_head, table_row
from upwrite import ink_from_pen, quadratic
from upwrite.model import Ellipses, Floats
from upwrite.quadratic import examples
from upwrite.quadratic.examples import Example

TRIALS = 30
PEN = 2.0  # the examples' width at scale 1
Figure = Callable[..., Example]


def scale_of(trial: int) -> float:
    return (0.01, 1, 7, 300)[trial % 4]


def drawn(figure: Figure, trial: int) -> Example:
    return figure(
        **{"turn": 47 * trial, **getattr(figure, "keywords", {})}, scale=scale_of(trial), seed=trial + 100
    )


def fitted(figure: Figure, trial: int) -> tuple[Example, Ellipses]:
    example = drawn(figure, trial)
    return example, quadratic.fit(example.points, seed=trial).ellipses


def off_curves(points: Floats, example: Example, trial: int) -> Floats:
    """Each point's distance from the true centre lines, in pen widths."""
    fine = [np.linspace(curve[:-1], curve[1:], 20).reshape(-1, 2) for curve in example.curves]
    widths: Floats = KDTree(np.vstack(fine)).query(points)[0] / (PEN * scale_of(trial))
    return widths


def loops(*, turn: float, scale: float, seed: int) -> Example:
    """The pixels of four cursive loops, with their crossings."""
    time = np.linspace(0, 8 * np.pi, 400)
    curve = (
        (4 * time + 9 * np.sin(time) + 1j * (14 + seed % 7) * np.cos(time))
        * scale
        * np.exp(1j * np.radians(turn))
    )
    line = np.column_stack([curve.real, curve.imag])
    return Example(quadratic.sample(ink_from_pen([line], pen_width=PEN * scale), 1000), (line,), line[:0])


def round_start(points: Floats, centres: Floats) -> Ellipses:
    """Round Gaussians of equal mass, as wide as the points lie from their nearest centre."""
    ones = np.ones(len(centres))
    covariances = np.mean(KDTree(centres).query(points)[0] ** 2) * ones[:, None, None] * np.eye(2)
    return Ellipses(centres, covariances, ones, np.empty((0, 2), int), ones, centres)


def starts(figure: Figure, trial: int) -> Floats:
    """Nats a point after EM, from the net, from random points, from k-means and from k-means++."""
    points, chance = drawn(figure, trial).points, np.random.default_rng(trial)
    net = quadratic.fit(points, em_steps=0, seed=trial).ellipses
    random = chance.choice(points, len(net.centres), replace=False)
    others = [round_start(points, random)]
    for first in (random, kmeans2(points, len(random), 1, minit="++", seed=chance)[0]):
        centres, owners = kmeans2(points, first, 50, minit="matrix")
        cells = [points[owners == cell] for cell in np.unique(owners)]
        start = round_start(points, centres[np.unique(owners)])
        covariances = np.array([np.cov(cell.T, bias=True) for cell in cells])
        others.append(
            replace(start, covariances=covariances, masses=np.array([len(c) for c in cells], float))
        )
    fits = [quadratic.em(points, start, em_steps=300, tolerance=1e-4) for start in (net, *others)]
    return np.array([fit.log_likelihoods[-1] for fit in fits])


@cache
def learnt(name: str) -> quadratic.Model:
    """From one figure at scale 1: three vertical lines, or a circle of radius 40."""
    return quadratic.learn(quadratic.fit(getattr(examples, name)().points).ellipses)


def smoothing(figure: Figure, model: quadratic.Model, trial: int) -> tuple[float, float]:
    """The RMS distance from the line of ellipses shaken by half a pen width, and again once smoothed."""
    example, ellipses = fitted(figure, trial)
    inner = np.bincount(ellipses.links.ravel(), minlength=len(ellipses.centres)) == 2
    shake = np.random.default_rng(trial).normal(0, PEN * scale_of(trial) / 2, ellipses.centres.shape)
    shaken = replace(ellipses, centres=ellipses.centres + shake * inner[:, None])
    before, after = (
        off_curves(e.centres[inner], example, trial) for e in (shaken, quadratic.smooth(shaken, model))
    )
    return float(np.sqrt(np.mean(before**2))), float(np.sqrt(np.mean(after**2)))


def extension(figure: Figure, model: quadratic.Model, trial: int) -> float:
    """How far from the hidden line the two ellipses are that each end adds inside a gap, on average."""
    example, ellipses = fitted(partial(figure, gap=0.4), trial)
    added = quadratic.extend(ellipses, model, steps=2).centres[len(ellipses.centres) :]
    inside = added[np.argsort(KDTree(example.hidden).query(added)[0])[:4]]
    return float(off_curves(inside, example, trial).mean())


def bridged(figure: Figure, model: quadratic.Model, trial: int, gap: float) -> bool:
    """Whether the gap gains ellipses, all within a pen width of the hidden line, and leaves one stroke."""
    example, ellipses = fitted(partial(figure, gap=gap), trial)
    whole = quadratic.interpolate(ellipses, model, reach=20)
    added = whole.centres[len(ellipses.centres) :]
    joined = (
        len(whole.links) > len(ellipses.links) + len(added) and len(quadratic.upwrite(whole).offsets) == 2
    )
    return joined and bool((off_curves(added, example, trial) < 1).all())


def chunked(figure: Figure, truth: Sequence[tuple[float, float]], trial: int, drift: bool = True) -> bool:
    """Whether the chunks are the true (length, turn) pieces, to a tenth of the length and 0.25 radians."""
    pieces = quadratic.chunk(fitted(figure, trial)[1], drift=drift)
    found = sorted((abs(piece.curvature) * piece.length, piece.length / scale_of(trial)) for piece in pieces)
    return len(found) == len(truth) and all(
        abs(length / true_length - 1) < 0.1 and abs(turn - true_turn) < 0.25
        for (turn, length), (true_length, true_turn) in zip(found, truth, strict=True)
    )


def nearest_neighbours(example: Example, count: int) -> NDArray[Any]:
    assert example.labels is not None
    near = KDTree(example.points).query(example.hidden, range(1, count + 1))[1]
    names = np.unique(example.labels)
    labels: NDArray[Any] = names[(example.labels[near][..., None] == names).sum(1).argmax(1)]
    return labels


def classified(figure: Figure, trial: int) -> Floats:
    """The share of hidden places that 1 and 15 nearest neighbours and each level get right.

    Then the share of fresh points of the same figure that each level gets right.
    """
    example = drawn(figure, trial)
    assert example.labels is not None
    classifier, fresh = (
        quadratic.train(example.points, example.labels, seed=trial),
        figure(turn=47 * trial, scale=scale_of(trial), seed=trial + 500),
    )
    answers = [nearest_neighbours(example, count) for count in (1, 15)]
    answers += [quadratic.classify(classifier, example.hidden, level=level) for level in (1, 2)]
    known = [quadratic.classify(classifier, fresh.points, level=level) == fresh.labels for level in (1, 2)]
    return np.array(
        [np.mean(answer == example.hidden_labels) for answer in answers] + [k.mean() for k in known]
    )


def striped_board(**setting: Any) -> Example:
    """The same squares with a label for each column: a rule about chess boards would get its P wrong."""
    plain, board = (examples.chess_board(missing=(2, 1), **given) for given in ({}, setting))
    labels = np.where(np.rint(plain.points[:, 0] / 20) % 2, "O", "X")
    return replace(board, labels=labels, hidden_labels=np.array(["X"]))


def tricolour_board(**setting: Any) -> Example:
    """Diagonals of three labels in turn, with P in the third."""
    plain, board = (examples.chess_board(rows=5, **given) for given in ({}, setting))
    labels = np.array(list("OXZ"))[np.rint(plain.points / 20).sum(1).astype(int) % 3 - 2]
    return replace(board, labels=labels, hidden_labels=np.array(["Z"]))


def rings(**setting: Any) -> Example:
    """Three circles, 10 apart, with a quarter of the middle one missing."""
    circles = [examples.circle(radius=r, gap=gap, **setting) for r, gap in ((20, 0), (30, 0.25), (40, 0))]
    labels = np.repeat(list("OXO"), [len(circle.points) for circle in circles])
    hidden = circles[1].hidden
    return Example(np.vstack([c.points for c in circles]), (), hidden, labels, np.full(len(hidden), "X"))


LEVEL_LINE = partial(examples.lines, count=1, turn=90)
SMALL_CIRCLE = partial(examples.circle, radius=25, centre=(90, -30))
LARGE_CIRCLE = partial(examples.circle, radius=70, centre=(-200, 50))
CHUNKED: dict[str, tuple[Figure, list[tuple[float, float]]]] = {
    "Line": (partial(examples.lines, count=1), [(100, 0)]),
    "Circle": (examples.circle, [(80 * np.pi, 2 * np.pi)]),
    **{f"Corner of {a}°": (partial(examples.corner, angle=a), [(70, 0), (70, 0)]) for a in (30, 60, 90, 135)},
    "Letter D": (examples.letter_d, [(100, 0), (50 * np.pi, np.pi)]),
}
CATEGORIES: dict[str, Figure] = {
    "Chess board, as in figure 1": examples.chess_board,
    "Squares that touch": partial(examples.chess_board, gap=0),
    "Squares 0.4 of a side apart": partial(examples.chess_board, gap=0.4),
    "5 × 5, an inner O missing": partial(examples.chess_board, rows=5, missing=(2, 1)),
    "A corner missing": partial(examples.chess_board, missing=(0, 0)),
    "Three labels in diagonals": tricolour_board,
    "Squares labelled by column": striped_board,
    **{
        f"Double spiral, gap of {g:.0%}": partial(examples.double_spiral, gap=g)
        for g in (0.05, 0.15, 0.3, 0.5)
    },
    "Rings, a quarter of one missing": rings,
}


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join([table_head(*head), *(table_row(*row) for row in rows)])


def _start_rows(trials: range) -> Iterable[list[str]]:
    figures: dict[str, Figure] = {
        "Letter D": examples.letter_d,
        "Double spiral": examples.double_spiral,
        "Cursive loops": loops,
        "Chess board": examples.chess_board,
    }
    for name, figure in figures.items():
        nats = np.array([starts(figure, trial) for trial in trials])
        leads = nats[:, :1] - nats[:, 1:]
        yield [name, *(f"{lead.mean():+.3f} ({(lead > 0).sum()})" for lead in leads.T)]


def _cluster_rows(trials: range) -> Iterable[list[str]]:
    figures: dict[str, Figure] = {
        "Lines": examples.lines,
        "Circle, radius 70": LARGE_CIRCLE,
        "Circle, radius 25": SMALL_CIRCLE,
    }
    for name, figure in figures.items():
        fits = [fitted(figure, trial)[1] for trial in trials]
        points = np.vstack([quadratic.upwrite(ellipses).points for ellipses in fits])
        offsets = points[:, 1:] - points[:, 1:].mean(0)
        within = np.sum(offsets @ np.linalg.inv(np.cov(offsets.T)) * offsets, 1) < -2 * np.log(0.05)
        sizes = np.mean([ellipses.masses.std() / ellipses.masses.mean() for ellipses in fits])
        mean, deviation = (", ".join(f"{v:.2f}" for v in part) for part in (points.mean(0), points.std(0)))
        yield [name, mean, deviation, f"{within.mean():.0%}", f"{sizes:.0%}"]


def _transfer_rows(trials: range) -> Iterable[list[str]]:
    targets = {
        "Horizontal line": LEVEL_LINE,
        "Circle, radius 25": SMALL_CIRCLE,
        "Circle, radius 70": LARGE_CIRCLE,
    }
    for source in ("lines", "circle"):
        for name, figure in targets.items():
            model = learnt(source)
            before, after = np.mean([smoothing(figure, model, trial) for trial in trials], 0)
            missed = np.mean([extension(figure, model, trial) for trial in trials])
            bridges = [str(sum(bridged(figure, model, t, gap) for t in trials)) for gap in (0.1, 0.2, 0.3)]
            yield [
                source.capitalize(),
                name,
                f"{before:.2f} → {after:.2f}",
                f"{missed:.2f}",
                ", ".join(bridges),
            ]


def _chunk_rows(trials: range) -> Iterable[list[str]]:
    for name, (figure, truth) in CHUNKED.items():
        yield [name, *(str(sum(chunked(figure, truth, t, drift) for t in trials)) for drift in (False, True))]


def _category_rows(trials: range) -> Iterable[list[str]]:
    for name, figure in CATEGORIES.items():
        shares = np.array([classified(figure, trial) for trial in trials])
        *hidden, first, second = shares.mean(0)
        yield [
            name,
            *(f"{share:.0%}" for share in hidden),
            str((shares[:, 3] >= 0.95).sum()),
            f"{first:.1%}, {second:.1%}",
        ]


def report() -> str:
    """The five tables, as Markdown."""
    trials = range(20, 20 + TRIALS)  # the settings were chosen on earlier ones
    return "\n\n".join(
        [
            f"The net's lead after EM, in nats a point (and the trials of {TRIALS} in which it leads):",
            _table(["Figure", "Over random", "Over k-means", "Over k-means++"], _start_rows(trials)),
            "The clusters in the upwrite space:",
            _table(
                [
                    "Figure",
                    "Mean x, y, θ",
                    "Deviation",
                    "Inside the Gaussian's 95%",
                    "Ellipses vary in mass by",
                ],
                _cluster_rows(trials),
            ),
            f"Transfer, with distances from the true line in pen widths, and bridges in trials of {TRIALS}:",
            _table(
                ["Learnt on", "Used on", "Smoothing", "Extension", "Gaps of 10, 20, 30% bridged"],
                _transfer_rows(trials),
            ),
            f"Trials of {TRIALS} with exactly the true chunks:",
            _table(["Figure", "Entropy alone", "With drift"], _chunk_rows(trials)),
            "Hidden places labelled as the eye does:",
            _table(
                [
                    "Figure",
                    "1 neighbour",
                    "15 neighbours",
                    "Level 1",
                    "Level 2",
                    f"Trials of {TRIALS} at 95%",
                    "Fresh data, levels 1, 2",
                ],
                _category_rows(trials),
            ),
        ]
    )


def main() -> None:
    print(report())
