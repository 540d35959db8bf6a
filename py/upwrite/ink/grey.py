"""Any picture array to 8-bit grey, with transparency filled in."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..model import UpwriteError

Grey = NDArray[np.uint8]

MAX_PIXELS = 175_000_000  # just under the size at which Pillow refuses a file
TOO_LARGE = (
    f"the picture is over {MAX_PIXELS // 10**6} megapixels. Scan it at a lower resolution, or crop it."
)
SOLID = 0.45  # of its rows and columns; a sheet fills half of them at any angle
BAND_PIXELS = 1 << 16  # a band of this size stays in the processor's cache through all its passes


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise UpwriteError(TOO_LARGE)


def to_grey(picture: ArrayLike) -> Grey:
    """(h, w) grey or (h, w, 1 to 4) grey, grey and alpha, RGB or RGBA."""
    array = np.asarray(picture)
    channels = array[..., None] if array.ndim == 2 else array
    if (
        channels.ndim != 3
        or not 1 <= channels.shape[2] <= 4
        or not array.size
        or array.dtype.kind not in "buif"
    ):
        raise UpwriteError(
            "a picture must be an array of numbers with the shape (height, width) or "
            f"(height, width, 1 to 4), not {array.dtype} with the shape {array.shape}."
        )
    check_size(*channels.shape[1::-1])
    pixels = _to_bytes(channels)
    grey = _luma(pixels) if pixels.shape[2] > 2 else np.ascontiguousarray(pixels[..., 0])
    if pixels.shape[2] % 2 == 0 and pixels[..., -1].min() < 255:
        return _over_paper(grey, pixels[..., -1])
    return grey


def _to_bytes(array: NDArray[Any]) -> Grey:
    if array.dtype == np.uint8:
        return array
    low, high = min(float(array.min()), 0.0), float(array.max())
    if not np.isfinite(high - low):
        raise UpwriteError("the picture holds NaN or infinite values. Replace them with the paper's value.")
    # Only ratios to the paper matter, so the brightest value can stand for white at any bit depth.
    return np.asarray((array - np.float32(low)) * np.float32(255 / ((high - low) or 1)) + 0.5).astype(
        np.uint8
    )


def _luma(pixels: Grey) -> Grey:
    """ITU-R 601, rounded exactly as Pillow does, so that the page and the library see the same grey."""
    grey = np.empty(pixels.shape[:2], np.uint8)
    rows = BAND_PIXELS // pixels.shape[1] + 1
    for top in range(0, len(grey), rows):
        red, green, blue = (pixels[top : top + rows, :, channel].astype(np.uint32) for channel in range(3))
        grey[top : top + rows] = (red * 19595 + green * 38470 + blue * 7471 + 0x8000) >> 16
    return grey


def _over_paper(grey: Grey, alpha: Grey) -> Grey:
    """What shows on transparency is ink of any colour, unless it is solid and has marks of its own."""
    shown = alpha > alpha.max() // 2
    count, box = np.count_nonzero(shown), np.count_nonzero(shown.any(0)) * np.count_nonzero(shown.any(1))
    unmarked = 2 * count < grey.size and np.count_nonzero(shown & (grey < 160)) < 0.002 * count
    if count < SOLID * box or unmarked:
        return 255 - alpha
    return (255 - (255 - grey).astype(np.uint16) * alpha // 255).astype(np.uint8)
