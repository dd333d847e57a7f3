"""The models of one question or more as a file: arrays and JSON, so opening it runs no code."""

import io
import json
import zipfile
from typing import Any, NamedTuple

import numpy as np

from semisum.core.arrays import Array
from semisum.core.errors import SemisumError
from semisum.formats.documents.limits import MEGABYTE
from semisum.learning.features.blocks import BLOCKS
from semisum.learning.methods.design import DENSE, FIRST
from semisum.learning.methods.fit import Parameters
from semisum.learning.methods.two_view import NEIGHBOURS

FORMAT_VERSION = 3
MAX_MEGABYTES = 2000  # unpacked
# Those of a file that lists none.
UNLISTED_BLOCKS = ["structure", "talk", "place", "worded like", "topic"]
_NEWER = "It was saved by a newer semisum. Upgrade to open it."


class Stored(NamedTuple):
    """One question's model."""

    about: dict[str, Any]
    statistics: dict[str, Array]
    parameters: Parameters


def pack(models: list[Stored]) -> bytes:
    questions = []
    arrays = []
    for about, statistics, parameters in models:
        questions.append(about | {"statistics": list(statistics), "parameters": list(parameters)})
        arrays += [*statistics.values(), *parameters.values()]
    header = {"format": FORMAT_VERSION, "questions": questions}
    text = np.frombuffer(json.dumps(header).encode(), dtype=np.uint8)
    file = io.BytesIO()
    np.savez_compressed(file, *arrays, header=text)
    return file.getvalue()


def unpack(data: bytes) -> list[Stored]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_MEGABYTES * MEGABYTE:
            raise SemisumError(f"It is larger than {MAX_MEGABYTES} MB when unpacked.")
    models = []
    with np.load(io.BytesIO(data), allow_pickle=False) as file:
        header = json.loads(file["header"].tobytes())
        if header["format"] > FORMAT_VERSION:
            raise SemisumError(_NEWER)
        arrays = (file[f"arr_{number}"] for number in range(len(file) - 1))
        for about in header.get("questions", [header]):  # up to format 2, a file had one
            if not set(about.setdefault("blocks", UNLISTED_BLOCKS)) <= set(BLOCKS):
                raise SemisumError(_NEWER)
            statistics = {name: next(arrays) for name in about["statistics"]}
            parameters = {name: next(arrays) for name in about["parameters"]}
            if header["format"] == 1:
                parameters = _upgraded(parameters)
            models.append(Stored(about, statistics, parameters))
    return models


def _upgraded(parameters: Parameters) -> Parameters:
    """Format 1 has two-view CEM's parameters under other names."""
    upgraded = dict(parameters)
    if "dense" in upgraded:
        upgraded[FIRST], of_blocks = np.split(upgraded.pop("dense"), [3])
        upgraded[NEIGHBOURS] = 0.12 * upgraded.pop("reads")
        if len(of_blocks):
            upgraded[DENSE] = of_blocks
    return upgraded
