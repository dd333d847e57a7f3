"""Words that nobody can see: unpainted, white on white, tiny, off the page, or blacked out."""

from typing import Any

import numpy as np
from pypdfium2 import raw

from semisum.core.arrays import Array
from semisum.formats.documents.pdf import native

_TINY = 1.2  # points, of a word's height and of its width
_PALE = 240  # of 255, in each of red, green and blue
_DARK = 60
_FAINT = 12  # opacity, and the contrast that a visible word has at least
_BOX = 4  # points that a shape must be high and wide to cover a word
_PIXELS = 1200  # on the longer side of a drawn page
_CORE = 0.25  # the share of a word's height that is left off each side, where others may reach


def hidden(page: Any, corners: Array, objects: Array, owner: Array) -> Array:
    """A mask of words. Each has some points around it, and the number of its text object."""
    low = corners.min(axis=1)
    high = corners.max(axis=1)
    page_low, page_high = np.reshape(page.get_bbox(), (2, 2))
    is_off = ((high < page_low) | (low > page_high)).any(axis=1)
    is_tiny = np.bincount(owner, (high - low).min(axis=1) >= _TINY)[owner] == 0
    is_tiny &= np.bincount(owner)[owner] > 1  # or else it may be a stop or a dash
    is_unpainted = native.are_unpainted(objects)[owner]
    if is_unpainted.mean() > 1 / 2 and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
        return np.asarray(is_off)  # recognized text, laid over its scan
    colours = native.colours(objects)
    is_pale = (colours[:, :3] > _PALE).all(axis=1) | (colours[:, 3] < _FAINT)
    is_hidden = is_off | is_tiny
    is_doubtful = (is_unpainted | is_pale[owner] | _on_a_box(page, (low + high) / 2)) & ~is_hidden
    if is_doubtful.any():
        is_hidden[is_doubtful] = _are_blank(page, low[is_doubtful], high[is_doubtful])
    return np.asarray(is_hidden)


def _on_a_box(page: Any, centres: Array) -> Array:
    """A mask of the words that lie in a dark, filled shape."""
    paths = native.paths(page)
    bounds = native.bounds(paths)
    sides = bounds[:, 2:] - bounds[:, :2]
    could_cover = (sides > _BOX).all(axis=1)
    is_dark = (native.colours(paths[could_cover])[:, :3] < _DARK).all(axis=1)
    boxes = bounds[could_cover][is_dark & native.are_filled(paths[could_cover])]
    is_inside = np.zeros(len(centres), dtype=bool)
    for box in boxes:
        is_inside |= ((box[:2] < centres) & (centres < box[2:])).all(axis=1)
    return is_inside


def _are_blank(page: Any, low: Array, high: Array) -> list[bool]:
    """Whether these boxes are of one colour when the page is drawn."""
    left, bottom, right, top = page.get_bbox()
    scale = _PIXELS / max(right - left, top - bottom)
    page.set_rotation(0)
    pixels = page.render(scale, grayscale=True).to_numpy()
    inset = _CORE * (high - low).min(axis=1, keepdims=True)
    firsts = np.column_stack([top - (high - inset)[:, 1], (low + inset)[:, 0] - left]) * scale
    lasts = np.column_stack([top - (low + inset)[:, 1], (high - inset)[:, 0] - left]) * scale
    boxes = np.hstack([firsts, lasts + 1]).clip(min=0).astype(int).tolist()
    patches = (pixels[row:end_row, column:end] for row, column, end_row, end in boxes)
    return [patch.size > 0 and np.ptp(patch) < _FAINT for patch in patches]
