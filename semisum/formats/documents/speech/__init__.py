"""Transcripts as documents, with speakers and times, and the recordings that go with them."""

from semisum.formats.documents.speech.audio import AUDIO_SUFFIXES, CLIP_TYPE, add_audio, clip
from semisum.formats.documents.speech.dialogue import is_dialogue, read_dialogue
from semisum.formats.documents.speech.subtitles import read_srt, read_vtt
from semisum.formats.documents.speech.whisper import (
    is_whisper,
    is_whisper_table,
    read_whisper,
    read_whisper_table,
    unread_columns,
)

TRANSCRIPT_SUFFIXES = (".json", ".vtt", ".srt", ".tsv", ".txt")  # the first tells most

__all__ = [
    "AUDIO_SUFFIXES",
    "CLIP_TYPE",
    "add_audio",
    "clip",
    "is_dialogue",
    "is_whisper",
    "is_whisper_table",
    "read_dialogue",
    "read_srt",
    "read_vtt",
    "read_whisper",
    "read_whisper_table",
    "unread_columns",
]
