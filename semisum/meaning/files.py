"""An encoder's files: in a folder, or fetched once from Hugging Face."""

import hashlib
import io
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from semisum.core.errors import SemisumError
from semisum.core.terminal import Progress
from semisum.meaning.names import ENGLISH, MULTILINGUAL, is_on_hub

TOKENIZER = "tokenizer.json"
CONFIG = "config.json"
SAFETENSORS = "model.safetensors"
# Each is a way to publish a network, and the first that a model has is used.
NETWORKS = ["onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx", SAFETENSORS]
# In seconds. People behind a mirror set decades, and the HTTP client fails on more than 24 days.
LONGEST_WAIT = 24 * 3600


class Files(NamedTuple):
    network: Path
    config: Path
    tokenizer: Path

    def checksum(self) -> str:
        """SHA-256 of the three files' SHA-256 digests."""
        checksum = hashlib.sha256()
        for path in self:
            with path.open("rb") as file:
                checksum.update(hashlib.file_digest(file, "sha256").digest())
        return checksum.hexdigest()


class Release(NamedTuple):
    revision: str
    checksum: str


# The default models never change under a project, and are refused if a byte is wrong.
RELEASES = {
    ENGLISH: Release(
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        "d101471598ac6ee86b67ab77c25a89e3beecaeca3a2fb40bbd100aa9903f36ad",
    ),
    MULTILINGUAL: Release(
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        "706eb5b79166d5aec01d9cd368949ea72c4775b19fde4f9d2d3e8910befd2f9f",
    ),
}


def locate(name: str, progress: Progress) -> tuple[Files, str]:
    """The files, and their checksum."""
    files = _from_hub(name, progress) if is_on_hub(name) else _in_folder(Path(name))
    checksum = files.checksum()
    if name in RELEASES and checksum != RELEASES[name].checksum:
        for path in files:
            path.resolve().unlink()
        raise SemisumError("Its files failed their checksum, and will be fetched again next time.")
    return files, checksum


def _in_folder(folder: Path) -> Files:
    for network in NETWORKS:
        files = Files(folder / network, folder / CONFIG, folder / TOKENIZER)
        if all(path.is_file() for path in files):
            return files
    raise SemisumError(f"Its folder needs {TOKENIZER}, {CONFIG}, and model.onnx or {SAFETENSORS}.")


def _from_hub(name: str, progress: Progress) -> Files:
    # It is slow to import.
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url

    constants.HF_HUB_DISABLE_TELEMETRY = True  # its variable would be too late after an import
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, LONGEST_WAIT)
    release = RELEASES.get(name)
    revision = release.revision if release else None
    networks = [SAFETENSORS] if release else NETWORKS

    def fetch(file: str, is_local: bool) -> Path:
        path = hf_hub_download(
            name,
            file,
            revision=revision,
            local_files_only=is_local,
            token=False,
            tqdm_class=_reporting_to(progress),
        )
        return Path(path)

    def fetch_all(is_local: bool) -> Files:
        config = fetch(CONFIG, is_local)
        tokenizer = fetch(TOKENIZER, is_local)
        *preferred, last = networks
        for network in preferred:
            with suppress(OSError):
                return Files(fetch(network, is_local), config, tokenizer)
        return Files(fetch(last, is_local), config, tokenizer)

    with suppress(OSError):
        return fetch_all(is_local=True)  # what is here already needs no request
    try:
        # With no network this fails at once, where a download would try for half a minute.
        url = hf_hub_url(name, CONFIG, revision=revision)
        get_hf_file_metadata(url, token=False, timeout=constants.HF_HUB_ETAG_TIMEOUT)
        return fetch_all(is_local=False)
    except Exception as error:  # the library lets its HTTP client's errors through
        raise SemisumError("It could not be fetched from Hugging Face.") from error


def _reporting_to(progress: Progress) -> Any:
    """A progress bar's class, which is how the library reports a download."""
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO()})

        def display(self, *_: object, **__: object) -> None:
            progress("Downloading the encoder", self.n, self.total or 0)

    return Bar
