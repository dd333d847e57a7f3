"""One question's best sentences in the whole collection, with those that say the same grouped."""

from semisum.core.arrays import Array
from semisum.ui.page import Page


def show(page: Page, allowed: Array) -> None:
    raise NotImplementedError
