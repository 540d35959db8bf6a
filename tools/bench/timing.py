"""How a job's time and memory are taken."""

import gc
import time
import tracemalloc
from collections.abc import Callable
from statistics import median

RUNS = 3  # at least, after one that loads what the job needs
SECONDS = 0.3  # a quick job is repeated for this long

Job = Callable[[], object]


def milliseconds(job: Job) -> float:
    """The median, by the clock."""
    job()
    times: list[float] = []
    while len(times) < RUNS or sum(times) < SECONDS:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return 1000 * median(times)


def megabytes(job: Job) -> float:
    """The most that Python and NumPy hold at once. Pillow's own copy of a picture is not counted."""
    gc.collect()  # or Python would reuse its spare objects unseen
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 9.95 else f"{value:.1f}"


GROWTH = ("Time (ms)", "Ten times (ms)", "Growth", "Memory (MB)", "Ten times (MB)", "Growth")


def growth(usual: Job, tenfold: Job) -> list[str]:
    """The cells under GROWTH."""
    cells = []
    for measure in (milliseconds, megabytes):
        small, large = measure(usual), measure(tenfold)
        cells += [figure(small), figure(large), f"{large / small:.1f}×"]
    return cells
