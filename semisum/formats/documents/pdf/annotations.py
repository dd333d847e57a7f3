"""What people add to a finished page: the entries of a form, typed text, and boxes over words."""

from typing import Any

import numpy as np
from pypdfium2 import raw

from semisum.core.arrays import Array
from semisum.formats.documents.pdf import native

_WRITTEN = {raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT}
_COVERING = (raw.FPDF_ANNOT_SQUARE, raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_INK)
_THUMBNAIL = 0.01  # pixels to a point


def page_with_additions(document: Any, index: int) -> tuple[Any, Array]:
    """The page with that text as its own, and the bounds of what could cover its words."""
    page = document[index]
    if not raw.FPDFPage_GetAnnotCount(page):  # as on most
        return page, np.zeros((0, 4))
    types, boxes = native.annotations(page)
    if not _WRITTEN.isdisjoint(types.tolist()):
        page.render(_THUMBNAIL)  # this gives a look to those with none, which flattening would drop
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        page.close()  # only a page that is loaded anew shows the change
        page = document[index]
    corners = boxes[[type in _COVERING for type in types.tolist()]].reshape(-1, 2, 2)
    return page, np.sort(corners, axis=1).reshape(-1, 4)
