"""The calls to PDFium that are made for every word or object of a page.

`map` makes them, with no Python in between. They declare no argument types, whose checks take
twice as long as the calls: so every address must be passed through `_pointer`.
"""

import ctypes
from collections.abc import Callable, Iterator
from itertools import repeat
from typing import Any, cast

import numpy as np
from pypdfium2 import raw

from semisum.core.arrays import Array

_ADDRESS = ctypes.c_size_t
_pointer = ctypes.c_void_p.from_param


def _plain(function: Any, result: Any = ctypes.c_int) -> Callable[..., int]:
    plain: Any = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    plain.argtypes = None
    return cast(Callable[..., int], plain)


_box = _plain(raw.FPDFText_GetLooseCharBox)
_text_object = _plain(raw.FPDFText_GetTextObject, _ADDRESS)
_unicode = _plain(raw.FPDFText_GetUnicode, ctypes.c_uint)
_matrix = _plain(raw.FPDFText_GetMatrix)
_font_size = _plain(raw.FPDFText_GetFontSize, ctypes.c_double)
_font = _plain(raw.FPDFTextObj_GetFont, _ADDRESS)
_font_name = _plain(raw.FPDFFont_GetBaseFontName, ctypes.c_size_t)
_render_mode = _plain(raw.FPDFTextObj_GetTextRenderMode)
_colour = _plain(raw.FPDFPageObj_GetFillColor)
_page_object = _plain(raw.FPDFPage_GetObject, _ADDRESS)
_object_type = _plain(raw.FPDFPageObj_GetType)
_draw_mode = _plain(raw.FPDFPath_GetDrawMode)
_bounds = _plain(raw.FPDFPageObj_GetBounds)
_annotation = _plain(raw.FPDFPage_GetAnnot, _ADDRESS)
_annotation_type = _plain(raw.FPDFAnnot_GetSubtype)
_annotation_box = _plain(raw.FPDFAnnot_GetRect)
_close_annotation = _plain(raw.FPDFPage_CloseAnnot, None)

_FONT_NAME = 128  # bytes
_LAST_CODE = 0x10FFFF


class Characters:
    """Of one page. Most methods give a value for each of some characters."""

    def __init__(self, page: Any) -> None:
        self._page = page.get_textpage()
        self._pointer = _pointer_to(self._page)

    def codes(self) -> Array:
        """Of all. A hyphen that ends a line is U+FFFE or U+0002."""
        count = self._page.count_chars()
        text = self._page.get_text_range()
        if len(text) == count:
            return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
        # The text leaves some characters out, and so its places are not theirs.
        codes = np.fromiter(map(_unicode, repeat(self._pointer), range(count)), "<u4", count)
        return np.asarray(np.minimum(codes, _LAST_CODE))

    def objects(self, places: Array) -> Array:
        """A text object is a stretch of one line in one font, size and colour."""
        return np.array(list(map(_text_object, repeat(self._pointer), places.tolist())), np.uint64)

    def boxes(self, places: Array) -> Array:
        """Left, top, right and bottom."""
        return self._filled(_box, places, width=4)

    def matrices(self, places: Array) -> Array:
        return self._filled(_matrix, places, width=6)

    def font_sizes(self, places: Array) -> Array:
        return np.array(list(map(_font_size, repeat(self._pointer), places.tolist())))

    def _filled(self, function: Callable[..., int], places: Array, width: int) -> Array:
        table = np.zeros((len(places), width), dtype=np.float32)
        list(map(function, repeat(self._pointer), places.tolist(), _cells(table, 0)))
        return table.astype(float)


def font_names(objects: Array) -> list[str]:
    fonts = list(map(_font, _pointers(objects)))
    names = {}
    for font in set(fonts):
        name = ctypes.create_string_buffer(_FONT_NAME)
        _font_name(_pointer(font), name, ctypes.c_size_t(_FONT_NAME))
        names[font] = name.value.decode("latin-1")
    return [names[font] for font in fonts]


def are_unpainted(objects: Array) -> Array:
    modes = np.array(list(map(_render_mode, _pointers(objects))))
    return np.asarray(modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def colours(objects: Array) -> Array:
    """Red, green, blue and opacity, from 0 to 255."""
    return _four_values(_colour, objects, np.uint32)


def are_filled(paths: Array) -> Array:
    table = np.zeros((len(paths), 2), dtype=np.int32)  # how it is filled, and if it is stroked
    list(map(_draw_mode, _pointers(paths), _cells(table, 0), _cells(table, 1)))
    return np.asarray(table[:, 0] != raw.FPDF_FILLMODE_NONE)


def bounds(objects: Array) -> Array:
    """Left, bottom, right and top."""
    return _four_values(_bounds, objects, np.float32)


def drawn(page: Any) -> tuple[Array, Array]:
    """Its objects from the lowest up, and their types."""
    count = raw.FPDFPage_CountObjects(page)
    objects = list(map(_page_object, repeat(_pointer_to(page)), range(count)))
    types = list(map(_object_type, map(_pointer, objects)))
    return np.array(objects, dtype=np.uint64), np.array(types)


def annotations(page: Any) -> tuple[Array, Array]:
    """Each one's type, and its left, top, right and bottom."""
    count = raw.FPDFPage_GetAnnotCount(page)
    handles = list(map(_pointer, map(_annotation, repeat(_pointer_to(page)), range(count))))
    types = np.array(list(map(_annotation_type, handles)))
    boxes = np.zeros((count, 4), dtype=np.float32)
    list(map(_annotation_box, handles, _cells(boxes, 0)))
    list(map(_close_annotation, handles))
    return types, boxes


def _four_values(function: Callable[..., int], objects: Array, dtype: type) -> Array:
    table: Array = np.zeros((len(objects), 4), dtype=dtype)
    list(map(function, _pointers(objects), *(_cells(table, column) for column in range(4))))
    return table


def _pointers(objects: Array) -> Iterator[Any]:
    return map(_pointer, objects.tolist())


def _cells(table: Array, column: int) -> Iterator[Any]:
    """A pointer to each row's cell in this column."""
    start = table.__array_interface__["data"][0] + column * table.itemsize
    return map(_pointer, range(start, start + table.nbytes, table.shape[1] * table.itemsize))


def _pointer_to(handle: Any) -> Any:
    return _pointer(ctypes.cast(handle.raw, ctypes.c_void_p).value or 0)
