"""Labels to and from other tools and other copies of semisum. See docs/labels.md."""

from semisum.exchange.history import History
from semisum.exchange.merging import merge
from semisum.exchange.writers import FORMATS, export

__all__ = ["FORMATS", "History", "export", "merge"]
