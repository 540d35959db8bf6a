"""Fit the predictor on synthetic handwriting, and on any corpora given. It needs PyTorch 2.9 or newer."""

import argparse
import pickle
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np

from tools.fit.drawings import of_corpus, of_style
from tools.fit.lessons import Lesson, Word, lessons_from, order_lesson
from tools.fit.samples import Sample, read_corpus
from tools.hands import STYLES
from upwrite.chunks import cut_chunks
from upwrite.ellipses import fit_ellipses
from upwrite.net import grow_net
from upwrite.strokes.predictor import WEIGHTS

ROUND = 250  # drawings of one kind, made as one job
# Of the rounds of synthetic writing, each of these styles gets so many where any other gets one.
EMPHASIS = {"print": 4, "cursive": 4, "maths": 4, "doodle": 3, "han": 2}
NETWORKS = {"joins": 3, "moves": 2, "order": 1}  # and their shares of the steps


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fit", description=__doc__)
    parser.add_argument("corpora", nargs="*", type=Path, help="folders, each with a truth.json")
    parser.add_argument("--share", type=float, default=1.0, help="use only this first share of each corpus")
    parser.add_argument("--drawings", type=int, default=70_000, help="default: %(default)s")
    parser.add_argument("--steps", type=int, default=45_000, help="for joins; the others take fewer")
    parser.add_argument("--networks", nargs="*", choices=NETWORKS, default=NETWORKS)
    parser.add_argument("--cache", type=Path, default=Path(".cache/lessons"), help="empty it after a change")
    parser.add_argument("--resume", nargs="*", choices=NETWORKS, default=(), help="go on from their weights")
    parser.add_argument("--jobs", type=int, help="default: one for each core")
    options = parser.parse_args()

    corpora = [read_corpus(folder, options.share) for folder in options.corpora]
    options.cache.mkdir(parents=True, exist_ok=True)
    with Pool(options.jobs) as pool:
        jobs = enumerate(_kinds(corpora, options.drawings // ROUND))
        files = pool.starmap(partial(_write_round, options.cache), jobs, chunksize=1)

    from tools.fit import learning  # late, as PyTorch does not survive a fork

    for network in options.networks:
        lessons = [lesson for file in files for lesson in pickle.loads(file.read_bytes())[network]]
        steps = options.steps * NETWORKS[network] // NETWORKS["joins"]
        weights = learning.fit(network, lessons, steps, resume=network in options.resume)
        np.savez(WEIGHTS / f"{network}.npz", **weights)  # type: ignore[arg-type]


def _kinds(corpora: list[list[Sample]], rounds: int) -> Iterator[str | list[Sample]]:
    """Styles and corpora by turns, the corpora by their size."""
    rng = np.random.default_rng(0)
    styles = [style for style in STYLES for _ in range(EMPHASIS.get(style, 1))]
    sizes = np.array([len(corpus) for corpus in corpora])
    for turn in range(rounds):
        if corpora and turn % 2:
            yield corpora[rng.choice(len(corpora), p=sizes / sizes.sum())]
        else:
            yield styles[turn // (2 if corpora else 1) % len(styles)]


def _write_round(cache: Path, number: int, kind: str | list[Sample]) -> Path:
    file = cache / f"{number}.pickle"
    if not file.exists():
        file.write_bytes(pickle.dumps(_round(kind, np.random.default_rng(number))))
    return file


def _round(kind: str | list[Sample], rng: np.random.Generator) -> dict[str, list[Lesson]]:
    lessons: dict[str, list[Lesson]] = {network: [] for network in NETWORKS}
    words: list[Word] = []
    for _ in range(ROUND):
        sample, ink = of_style(kind, rng) if isinstance(kind, str) else of_corpus(kind, rng)
        *_, net = grow_net(ink.lattice)
        *_, ellipses = fit_ellipses(ink.lattice, net)
        if found := lessons_from(sample, ellipses, cut_chunks(ellipses), ink.pen_width):
            lessons["joins"].append(found[0])
            lessons["moves"].append(found[1])
            words += [found[2]] * (sample.upright and sample.ordered)
    for word in words:
        others = rng.integers(len(words), size=rng.choice([0, 0, 0, 1, 3, 5]))
        lessons["order"].append(order_lesson([word, *(words[other] for other in others)], rng))
    return lessons


if __name__ == "__main__":
    main()
