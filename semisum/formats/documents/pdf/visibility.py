"""Words that nobody can see: unpainted, white on white, tiny, off the page, or under a box."""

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
        dark, self._white_covers = _boxes(page)
        self._covers = [*dark, *covers]
        self.has_covers = bool(self._covers or self._white_covers)

    def unseen(self, corners: Array, lengths: Array, objects: Array, owner: Array) -> Unseen:
        """Each piece of text has some points around it, a length, and its object's number."""
        points = corners.transpose(1, 0, 2).copy()
        low = points.min(axis=0)
        high = points.max(axis=0)
        is_off = np.logical_or(*((high < self.bounds[0]) | (low > self.bounds[1])).T)
        is_unpainted = native.are_unpainted(objects)
        if 2 * np.count_nonzero(is_unpainted[owner]) > len(owner) and self._has_picture():
            return Unseen(is_off, np.zeros_like(is_off))  # recognized text, laid over its scan
        # By its object, since a stop alone is tiny in any type.
        room = np.bincount(owner, np.maximum(*(high - low).T))
        characters = np.bincount(owner, lengths)
        is_tiny = (room < _TINY * characters) & (characters > 1)
        red, green, blue, opacity = native.colours(objects).T
        is_pale = (np.minimum(np.minimum(red, green), blue) > _PALE) | (opacity < _FAINT)
        is_covered = _are_under(self._covers, low, high)
        is_erased = _are_under(self._white_covers, low, high)
        is_blank = (is_unpainted | is_pale)[owner] | is_covered | is_erased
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


def _are_under(boxes: list[Array], low: Array, high: Array) -> Array:
    is_under = np.zeros(len(low), dtype=bool)
    for box in boxes:
        centres = (low + high) / 2
        is_under |= ((box[:2] < centres) & (centres < box[2:])).all(axis=1)
    return is_under


def _boxes(page: Any) -> tuple[list[Array], list[Array]]:
    """The bounds of the dark shapes, and of the white ones, that could cover a word."""
    objects, types = native.drawn(page)
    places = np.flatnonzero(types == raw.FPDF_PAGEOBJ_PATH)
    if not len(places):
        return [], []
    bounds = native.bounds(objects[places])
    could_cover = (bounds[:, 2:] - bounds[:, :2] > _BOX).all(axis=1)
    if not could_cover.any():
        return [], []
    places = places[could_cover]
    bounds = bounds[could_cover]
    colours = native.colours(objects[places])
    is_filled = native.are_filled(objects[places])
    is_dark = is_filled & (colours[:, :3] < _DARK).all(axis=1)
    is_white = is_filled & (colours > _PALE).all(axis=1)  # and opaque
    texts = np.flatnonzero(types == raw.FPDF_PAGEOBJ_TEXT)
    earlier = texts.searchsorted(places[is_white])
    return list(bounds[is_dark]), _over_text(bounds[is_white], earlier, objects[texts])


def _over_text(boxes: Array, earlier: Array, texts: Array) -> list[Array]:
    """Most white boxes are the ground of later text. `earlier` counts the texts before each."""
    if not earlier.any():
        return []
    left, bottom, right, top = native.bounds(texts[: earlier.max()]).T
    middle = (bottom + top) / 2
    return [
        box
        for box, count in zip(boxes, earlier, strict=True)
        if ((left < box[2]) & (box[0] < right) & (box[1] < middle) & (middle < box[3]))[
            :count
        ].any()
    ]
