"""A transcript's recording: its acoustic features, and a small copy to play sentences from."""

import io
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from typing import IO, Any

import numpy as np

from semisum.core.arrays import Array
from semisum.core.documents import Document
from semisum.core.errors import SemisumError
from semisum.formats.documents.speech.prosody import RATE, Tracker
from semisum.text.timing import intervals

AUDIO_SUFFIXES = (".wav", ".mp3", ".flac")
CLIP_TYPE = "audio/mpeg"
BLOCK_SECONDS = 5
COMPRESSION = 0.9  # of 1; speech stays clear
SPEECH_RATES = range(4_000, 384_001)  # Hz


def add_audio(document: Document, file: IO[bytes]) -> tuple[Document, bytes]:
    """The document with `acoustics`, and the recording as mono Ogg Vorbis, for `clip`."""
    soundfile = _library("soundfile")
    times = intervals(document)
    tracker = Tracker()
    compact = io.BytesIO()
    try:
        # Vorbis is written four times as fast as MP3 and twenty times as fast as Opus.
        with soundfile.SoundFile(
            compact, "w", RATE, 1, format="OGG", compression_level=COMPRESSION
        ) as copy:
            for block in _blocks(file):
                tracker.feed(block)
                copy.write(block)
            if not copy.frames:
                raise SemisumError("the recording is empty")
    except soundfile.SoundFileError:
        raise SemisumError("the recording is damaged, or is not WAV, MP3 or FLAC") from None
    acoustics = [
        None if given is None else tracker.describe(*interval)
        for given, interval in zip(document.times or [], times, strict=True)
    ]
    return replace(document, acoustics=acoustics), compact.getvalue()


def clip(compact: bytes, start: float, end: float) -> bytes:
    """These seconds of a compact copy, as MP3, which every browser plays."""
    soundfile = _library("soundfile")
    result = io.BytesIO()
    try:
        samples, _ = soundfile.read(
            io.BytesIO(compact), start=max(0, round(start * RATE)), stop=max(0, round(end * RATE))
        )
    except soundfile.SoundFileError:
        raise SemisumError("The stored recording is damaged.") from None
    if not len(samples):
        raise SemisumError("The recording has nothing at that time.")
    soundfile.write(result, samples, RATE, format="MP3")
    return result.getvalue()


def _blocks(file: IO[bytes]) -> Iterator[Array]:
    """The recording in mono at RATE, a few seconds at a time."""
    with _library("soundfile").SoundFile(file) as source:
        if source.samplerate not in SPEECH_RATES:
            raise SemisumError(f"the recording's rate of {source.samplerate} Hz is not for speech")
        # Otherwise soundfile seeks after every block, and each seek in an MP3 loses some sound.
        source.seekable = lambda: False
        resampler = _library("soxr").ResampleStream(source.samplerate, RATE, 1)
        size = max(BLOCK_SECONDS * source.samplerate // source.channels, 1)
        while len(block := source.read(size, "float32", always_2d=True)):
            yield resampler.resample_chunk(np.nan_to_num(block).clip(-1, 1).mean(axis=1))
        yield resampler.resample_chunk(np.zeros(0, dtype=np.float32), last=True)


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except (ImportError, OSError) as error:
        raise SemisumError(
            'Audio needs an extra. In semisum\'s folder, run: pip install ".[audio]"'
        ) from error
