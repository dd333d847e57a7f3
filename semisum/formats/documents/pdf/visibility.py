"""Words that nobody can see: unpainted, white on white, tiny, off the page, or blacked out."""

from typing import Any, NamedTuple

import numpy as np
from pypdfium2 import raw

from semisum.core.arrays import Array
from semisum.formats.documents.pdf import native

_TINY = 0.6  # points for each character, as in type of about one point
_PALE = 240  # of 255, in each of red, green and blue
_DARK = 60
_FAINT = 12  # opacity, and the contrast that a visible word has at least
_BOX = 6  # points that a shape must be high and wide to cover a word
_PIXELS = 1200  # on the longer side of a drawn page
_CORE = 0.25  # the share of a word's height that is left off each side, where others may reach


class Unseen(NamedTuple):
    """Masks of pieces of text."""

    hidden: Array
    blacked_out: Array


class Sight:
    """What can be seen on one page. It is drawn only if some text is in doubt."""

    def __init__(self, page: Any, covers: Array) -> None:
        """`covers` are the bounds of what lies over the page, and is no part of it."""
        self._page = page
        self.bounds = np.reshape(page.get_bbox(), (2, 2))  # its lower left and upper right
        self._covers = [*_dark_boxes(page), *covers]
        self.has_covers = len(self._covers) > 0

    def unseen(self, corners: Array, lengths: Array, objects: Array, owner: Array) -> Unseen:
        """Each piece of text has some points around it, a length, and its object's number."""
        points = corners.transpose(1, 0, 2).copy()
        low = points.min(axis=0)
        high = points.max(axis=0)
        is_off = np.logical_or(*((high < self.bounds[0]) | (low > self.bounds[1])).T)
        is_covered = np.zeros(len(owner), dtype=bool)
        is_unpainted = native.are_unpainted(objects)
        if 2 * np.count_nonzero(is_unpainted[owner]) > len(owner) and self._has_picture():
            return Unseen(is_off, is_covered)  # recognized text, laid over its scan
        # By its object, since a stop alone is tiny in any type.
        room = np.bincount(owner, np.maximum(*(high - low).T))
        characters = np.bincount(owner, lengths)
        is_tiny = (room < _TINY * characters) & (characters > 1)
        red, green, blue, opacity = native.colours(objects).T
        is_pale = (np.minimum(np.minimum(red, green), blue) > _PALE) | (opacity < _FAINT)
        for box in self._covers:
            centres = (low + high) / 2
            is_covered |= ((box[:2] < centres) & (centres < box[2:])).all(axis=1)
        is_blank = (is_unpainted | is_pale)[owner] | is_covered
        if is_blank.any():
            is_blank[is_blank.copy()] = self._are_blank(low[is_blank], high[is_blank])
        return Unseen(is_off | is_tiny[owner] | (is_blank & ~is_covered), is_blank & is_covered)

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
