"""Arrays on disk that can be made again. An .npz file is a zip file, so each has a checksum."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from semisum.core import saving
from semisum.core.arrays import Array
from semisum.core.errors import SemisumError

T = TypeVar("T")


def load(path: Path, take: Callable[[Mapping[str, Array]], T]) -> T | None:
    """None if the file is missing or damaged."""
    with suppress(Exception), path.open("rb") as file, np.load(file) as arrays:
        return take(arrays)
    return None


def save(path: Path, **arrays: Any) -> None:
    """Without room for them, the work is only done again."""
    with suppress(SemisumError), saving.draft_of(path) as draft, draft.open("wb") as file:
        np.savez(file, **arrays)
