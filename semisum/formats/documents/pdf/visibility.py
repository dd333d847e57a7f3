"""Words that nobody can see: unpainted, white on white, tiny, off the page, or blacked out."""

from typing import Any

import numpy as np
from pypdfium2 import raw

from semisum.core.arrays import Array
from semisum.formats.documents.pdf import native

_TINY = 1.2  # points in height
_DASH = 12  # points in length; what is as flat, and longer, is tiny text
_PALE = 240  # of 255, in each of red, green and blue
_DARK = 60
_FAINT = 12  # opacity, and the contrast that a visible word has at least
_BOX = 6  # points that a shape must be high and wide to cover a word
_PIXELS = 1200  # on the longer side of a drawn page
_CORE = 0.25  # the share of a word's height that is left off each side, where others may reach


class Sight:
    """What can be seen on one page. It is drawn only if some text is in doubt."""

    def __init__(self, page: Any) -> None:
        self._page = page
        self.bounds = np.reshape(page.get_bbox(), (2, 2))  # its lower left and upper right
        self._covers = _dark_boxes(page)
        self.has_covers = len(self._covers) > 0

    def hidden(self, corners: Array, objects: Array, owner: Array) -> Array:
        """A mask of pieces of text. Each has some points around it, and its object's number."""
        points = corners.transpose(1, 0, 2).copy()
        low = points.min(axis=0)
        high = points.max(axis=0)
        is_off = np.logical_or(*((high < self.bounds[0]) | (low > self.bounds[1])).T)
        is_unpainted = native.are_unpainted(objects)
        if 2 * np.count_nonzero(is_unpainted[owner]) > len(owner) and self._has_picture():
            return np.asarray(is_off)  # recognized text, laid over its scan
        widths, heights = (high - low).T
        is_flat = (np.minimum(widths, heights) < _TINY) & (np.maximum(widths, heights) > _DASH)
        red, green, blue, opacity = native.colours(objects).T
        is_pale = (np.minimum(np.minimum(red, green), blue) > _PALE) | (opacity < _FAINT)
        is_doubtful = (is_unpainted | is_pale)[owner]
        for box in self._covers:
            centres = (low + high) / 2
            is_doubtful |= ((box[:2] < centres) & (centres < box[2:])).all(axis=1)
        is_hidden = is_off | is_flat
        if is_doubtful.any():
            is_hidden[is_doubtful] |= self._are_blank(low[is_doubtful], high[is_doubtful])
        return np.asarray(is_hidden)

    def _has_picture(self) -> bool:
        return any(self._page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))

    def _are_blank(self, low: Array, high: Array) -> list[bool]:
        """Whether these boxes are of one colour when the page is drawn."""
        (left, bottom), (right, top) = self.bounds
        scale = _PIXELS / max(right - left, top - bottom)
        self._page.set_rotation(0)
        pixels = self._page.render(scale, grayscale=True).to_numpy()
        inset = _CORE * (high - low).min(axis=1, keepdims=True)
        lefts, bottoms = (low + inset).T
        rights, tops = (high - inset).T
        edges = np.column_stack([top - tops, top - bottoms, lefts - left, rights - left]) * scale
        boxes = edges.clip(min=0).astype(int).tolist()
        patches = (pixels[first : last + 1, start : end + 1] for first, last, start, end in boxes)
        return [patch.size > 0 and np.ptp(patch) < _FAINT for patch in patches]


def _dark_boxes(page: Any) -> Array:
    """The bounds of the shapes that could black a word out."""
    paths = native.paths(page)
    if not len(paths):
        return paths
    bounds = native.bounds(paths)
    left, bottom, right, top = bounds.T
    could_cover = (right - left > _BOX) & (top - bottom > _BOX)
    if not could_cover.any():
        return bounds[:0]
    is_dark = (native.colours(paths[could_cover])[:, :3] < _DARK).all(axis=1)
    return np.asarray(bounds[could_cover][is_dark & native.are_filled(paths[could_cover])])
