"""The printed lines of ruled and squared paper.

They are unlike the writing, and they fill the sheet or run right across it. A line that was drawn, however
straight and long, is like the writing, or is one of a few that begin and end on the sheet.
"""

from typing import NamedTuple

import numpy as np

from ..model import Bools, Complexes, Floats, Ints
from .colours import tints
from .darkness import Page, usual_darkness
from .grey import Grey
from .lines import BLACK, LONG, MANY, Lie, Lines, find_lines, lie_of, slope_of
from .tiles import quantile, sweep_rows
from .tracks import SEED, Track

PAGEFUL = 12  # lines of one look; fewer that stop short of the edges are a table or underlines,
FAINT = 64  # unless they are paler than this, out of 255
INKY = 165  # a darker line is no margin line, but another pen's
ASKEW = 0.35  # the most that the slopes of rules differ by, where a page curves
FACING = 2.0  # times the rules' darkness, which those of the facing page may have in its other light
LEAST_WRITING = 6  # crossings; fewer are the ends and corners of the lines themselves
# How near a line must be to a mark for the two to be alike: two ratios, and a distance in tint.
AS_DARK, AS_WIDE, AS_TINTED = 0.7, 0.6, 0.12
FOREIGN = 0.6  # a distance in tint that no one line spans
SHARE_ALIKE = 0.2  # of the writing is like a drawn line
DARKENING = 1.5  # the most that a rule darkens along its length
MARGIN = 1.3  # ink that crosses a rule is this many times darker


class Look(NamedTuple):
    peaks: Floats
    widths: Floats
    tints: Complexes

    def only(self, kept: Bools) -> "Look":
        return Look(self.peaks[kept], self.widths[kept], self.tints[kept])


def erase_rules(page: Page) -> float:
    """Clear them from the page's darkness. Returns their own darkness, or 0 if there are none."""
    both = [find_lines(page, level) for level in (False, True)]
    found = [(lines, track) for lines in both for track in lines.tracks]
    if not found:
        return 0.0
    level = np.repeat([False, True], [len(lines.tracks) for lines in both])
    lie = Lie(*(np.concatenate(parts) for parts in zip(*map(lie_of, both, both[::-1]), strict=True)))
    if not (lie.through | lie.long).any():
        return 0.0
    looks = _looks(page, both)
    suspect = lie.through | _in_a_ruling(looks, lie, level)
    printed = _unlike_writing(looks, lie, _writing(page, both, suspect | lie.leaves))
    known = printed & suspect
    if not known.any():
        return 0.0

    # Once some rules are known, their look gives away a piece of any other, as on the facing page.
    darkness = quantile(looks.peaks[known], 0.5)
    turns = np.array([slope_of(*pair) for pair in found]) * np.where(level, -1, 1)
    square, same_way = np.abs(turns[:, None] - turns[known]) < ASKEW, level[:, None] == level[known]
    dark, pale, wide, tinted = _compare(looks, looks.only(known))
    like = dark & pale & wide & tinted & square
    rules = known | printed & (((like & same_way).sum(1) > 1) | (like.any(1) & lie.leaves))
    facing = lie.leaves & (looks.peaks < FACING * darkness) & ((tinted & square & same_way).sum(1) >= MANY)
    rules |= facing & (printed | (dark & pale).any(1) | ((facing & ~rules).sum() >= MANY))

    upright_and_level: list[list[tuple[Lines, Track]]] = [[], []]
    for rule in np.flatnonzero(rules):
        lines, track = found[rule]
        upright_and_level[int(level[rule])].append(
            (lines, _in_own_colour(page, lines, track, looks.tints[rule]))
        )
    _erase(page.darkness.ravel(), upright_and_level)
    return darkness


def _in_a_ruling(looks: Look, lie: Lie, level: Bools) -> Bools:
    """The long lines that are faint, or that look like a pageful of others or like some that run through."""
    dark, pale, _, _ = _compare(looks, looks)
    kin = dark & pale & (level[:, None] == level)
    pageful = ((kin & (lie.long | lie.through)).sum(1) >= PAGEFUL) & (looks.peaks < BLACK)
    return np.asarray(lie.long & (pageful | (looks.peaks < FAINT) | ((kin & lie.through).sum(1) > 1)))


def _looks(page: Page, both: list[Lines]) -> Look:
    """Of each track, from some of its crossings."""
    looks = []
    for lines in both:
        picks = [track.hits[len(track.hits) * np.arange(1, 32, 2) // 32] for track in lines.tracks]
        looks.append(_look(page, lines, np.array(picks, np.intp).reshape(-1, 16)))
    return Look(*(np.concatenate(parts) for parts in zip(*looks, strict=True)))


def _look(page: Page, lines: Lines, groups: Ints) -> Look:
    """The median look of each row of crossings."""
    shades = tints(*page.colours_at(*lines.places[:, groups.ravel()])).reshape(groups.shape)
    parts = lines.crossings.peaks[groups], lines.crossings.widths[groups], shades.real, shades.imag
    peaks, widths, real, imaginary = np.sort(parts, axis=2)[..., groups.shape[1] // 2]
    return Look(peaks, widths, real + 1j * imaginary)


def _writing(page: Page, both: list[Lines], suspect: Bools) -> Look:
    """A sample of the darker marks that are on no suspect line."""
    looks = []
    for lines, suspects in zip(both, np.split(suspect, [len(both[0].tracks)]), strict=True):
        free = lines.crossings.spans < LONG * lines.darkness.shape[1] / 4  # or the probe ran along a rule
        for index in np.flatnonzero(suspects):
            free[lines.tracks[index].hits] = False
        which = np.flatnonzero(free)
        looks.append(_look(page, lines, which[:: len(which) // 300 + 1, None]))
    peaks, widths, shades = (np.concatenate(parts) for parts in zip(*looks, strict=True))
    dark = peaks > usual_darkness(peaks) / 2
    return Look(peaks[dark], widths[dark], shades[dark])


def _compare(lines: Look, marks: Look) -> tuple[Bools, Bools, Bools, Bools]:
    """For each line and mark, whether the line is about as dark, as pale, as wide and as tinted."""
    peaks, widths, shades = (part[:, None] for part in lines)
    leeway = AS_TINTED + 0.3 * np.minimum(np.abs(shades), np.abs(marks.tints))
    return (
        peaks > AS_DARK * marks.peaks,
        marks.peaks > AS_DARK * peaks,
        widths > AS_WIDE * marks.widths,
        np.abs(shades - marks.tints) < leeway,
    )


def _unlike_writing(looks: Look, lie: Lie, writing: Look) -> Bools:
    """Paler or thinner; or, for a line from edge to edge, in another colour; or, for many such, darker."""
    ruled = lie.through & (lie.through.sum() >= MANY)
    if len(writing.peaks) < LEAST_WRITING:
        return np.asarray(ruled)
    margins = lie.through & (looks.peaks < INKY)
    dark, pale, wide, tinted = _compare(looks, writing)
    alike = dark & wide & (tinted | ~margins[:, None]) & (pale | ~ruled[:, None])
    return np.asarray(alike @ writing.peaks**2 < SHARE_ALIKE * (writing.peaks**2).sum())


def _in_own_colour(page: Page, lines: Lines, track: Track, tint: complex) -> Track:
    """Without the stretches where it has strayed onto a line of another colour, such as an underline."""
    foreign = np.abs(tints(*page.colours_at(*lines.places[:, track.hits])) - tint) > FOREIGN
    own = ~sweep_rows(sweep_rows(foreign, 1, np.minimum), 1, np.maximum)  # one or two are noise
    return track if own.all() or own.sum() < SEED else track.only(own)


def _erase(flat: Grey, rulings: list[list[tuple[Lines, Track]]]) -> None:
    """Where two rulings cross, each takes its darkness. Two tracks of one rule must not both take it."""
    crossed = []
    for ruling in rulings:
        for places, left, inked, before in [_without_rule(*rule) for rule in ruling]:
            flat[places] = np.minimum(flat[places], left)
            crossed.append((inked, before))
    for inked, before in reversed(crossed):  # what is left is ink, and gets its darkness back
        flat[inked] = np.where(flat[inked] > before // 4, before, flat[inked])


def _without_rule(lines: Lines, track: Track) -> tuple[Ints, Grey, Ints, Grey]:
    """The pixels along it, less its darkness; and those of them that ink darkens, as they are."""
    darkness, crossings = lines.darkness, lines.crossings
    knots, (first, last) = track.probes * lines.spacing, track.reach
    along = np.arange(max(first - 2, 0) * lines.spacing, min((last + 2) * lines.spacing, len(darkness)))
    centres = np.interp(along, knots, track.centres)
    peaks = crossings.peaks[track.hits]
    peaks = np.minimum(peaks, DARKENING * quantile(peaks, 0.5))  # any darker is a line drawn along it
    peaks = np.convolve(peaks.take(np.arange(-3, len(peaks) + 3), mode="clip"), np.ones(7) / 7, "valid")
    peaks[[0, -1]] *= MARGIN  # a rule darkens where the page curves away into its fold
    own = np.interp(along, knots[1:-1], peaks).astype(np.float32)
    width, span = quantile(crossings.widths[track.hits], 0.5), quantile(crossings.spans[track.hits], 0.5)
    reach = int(span / 2 + 2)
    offsets = np.arange(-reach, reach + 1)[:, None]
    across = np.minimum(np.maximum((centres + 0.5).astype(np.intp) + offsets, 0), darkness.shape[1] - 1)
    places = across * darkness.strides[1] + along * darkness.strides[0]
    band = darkness.ravel("K")[places]
    rule = own * np.clip((width / 2 + 2 - np.abs(offsets)) / 2, 0.4, 1).astype(np.float32)
    darker = band > MARGIN * rule + 8
    ink = darker * (band - rule) * (255 / (256 - rule))
    # Ink on both sides crosses the rule, even if it is paler.
    ink = np.maximum(ink.astype(np.uint8), np.minimum(band, np.minimum(band[0], band[-1])))[1:-1]
    return places[1:-1], ink, places[1:-1][darker[1:-1]], band[1:-1][darker[1:-1]]
