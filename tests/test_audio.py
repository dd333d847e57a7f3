import io
import shutil
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
import soundfile

from semisum import SemisumError
from semisum.formats.documents import speech
from semisum.formats.documents.plain import from_text
from semisum.learning.features import paper_sets


def transcript(*times):
    segments = [{"start": start, "end": end, "text": "Words."} for start, end in times]
    return speech.read_whisper("a", {"segments": segments})


def tone(pitch, amplitude, seconds=2, rate=44_100):
    """`pitch` is one frequency, or the two ends of a glide."""
    frequencies = np.linspace(*np.broadcast_to(pitch, 2), int(seconds * rate))
    return amplitude * np.sin(2 * np.pi * np.cumsum(frequencies) / rate)


def recording(samples, rate=44_100, format="WAV"):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, format=format)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize(("format", "rate"), [("WAV", 8_000), ("FLAC", 48_000), ("MP3", 44_100)])
def test_pitch_and_energy_of_known_signals(format, rate):
    parts = [(110, 0.5, 8), ((150, 300), 0.1, 2), (200, 0, 2)]
    mono = np.concatenate([tone(*part, rate) for part in parts])
    file = recording(np.column_stack([mono, mono]), rate, format)
    times = (0.2, 7.8), (8, 10), (10.3, 12), (50, 60)
    steady, glide, silent, beyond = speech.add_audio(transcript(*times), file)[0].acoustics
    assert steady[:4] == pytest.approx([110, 110, 110, 0], abs=1)
    assert steady[4:] == pytest.approx([-9, -9, -9, 0], abs=0.6)  # 20 log10(0.5 / sqrt(2))
    assert glide[:4] == pytest.approx([150, 300, 225, 150], abs=15)
    assert glide[6] == pytest.approx(-23, abs=0.6)
    assert silent is beyond is None


def test_the_pitch_is_the_fundamental_and_noise_has_none():
    voice = tone(120, 0.1) + tone(240, 0.3) + tone(360, 0.2)
    noise = np.random.default_rng(0).normal(0, 0.1, len(voice))
    file = recording(np.concatenate([voice, noise]))
    voiced, unvoiced = speech.add_audio(transcript((0, 2), (2, 4)), file)[0].acoustics
    assert (voiced[2], unvoiced) == (pytest.approx(120, abs=1), None)


def test_a_clip_is_the_sound_at_its_time():
    file = recording(np.concatenate([tone(100 + 20 * n, 0.3) for n in range(10)]))
    _, compact = speech.add_audio(transcript((0, 20)), file)
    samples, rate = soundfile.read(io.BytesIO(speech.clip(compact, 14, 16)))
    assert len(samples) / rate == pytest.approx(2, abs=0.05)
    assert np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples) == pytest.approx(240, abs=1)
    assert len(compact) < len(file.getvalue()) / 20
    with pytest.raises(SemisumError, match="nothing at that time"):
        speech.clip(compact, 30, 31)


def test_a_recording_is_never_all_in_memory():
    speech.add_audio(transcript((0, 1)), recording(tone(100, 0.3)))  # imports take memory too
    file = recording(np.tile(tone(100, 0.3).astype("float32"), 150))
    tracemalloc.start()
    speech.add_audio(transcript((0, 300)), file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300 * 16_000 * 4


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="it needs espeak-ng")
def test_synthetic_speech(tmp_path):
    parts = []
    for options in (["-p", "20", "-a", "40"], ["-p", "90", "-a", "160"]):
        path = tmp_path / "said.wav"
        subprocess.run(["espeak-ng", *options, "-w", path, "The lease ends in March."], check=True)
        samples, rate = soundfile.read(path)
        parts.append(samples)
    middle, end = np.cumsum([len(part) / rate for part in parts])
    file = recording(np.concatenate(parts), rate, "MP3")
    low, high = speech.add_audio(transcript((0, middle), (middle, end)), file)[0].acoustics
    assert 60 < low[2] < 0.75 * high[2] < 200
    assert high[5] > low[5] + 6


@pytest.mark.parametrize("format", ["WAV", "FLAC", "MP3"])
def test_a_damaged_recording_gives_a_result_or_a_message(format):
    whole, random = recording(tone(100, 0.3, 1), format=format).getvalue(), np.random.default_rng(0)
    for _ in range(15):
        data = bytearray(whole[: random.choice([10, 44, 500, len(whole)])])
        data[random.integers(min(len(data), 60))] = random.integers(256)
        try:
            assert len(speech.add_audio(transcript((0, 1)), io.BytesIO(data))[0].acoustics) == 1
        except SemisumError as error:
            assert "the recording" in str(error)


def test_audio_needs_times_and_the_extra(monkeypatch):
    with pytest.raises(SemisumError, match="no times"):
        speech.add_audio(from_text("a", "Words."), io.BytesIO())
    monkeypatch.setitem(sys.modules, "soundfile", None)
    with pytest.raises(SemisumError, match=r"pip install .*\[audio\]"):
        speech.add_audio(transcript((0, 1)), io.BytesIO())


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="it needs espeak-ng")
def test_from_a_folder_where_only_some_transcripts_have_audio(project, tmp_path):
    (folder := tmp_path / "talks").mkdir()
    said = "The lease ends in March. We have to move before then."
    subprocess.run(["espeak-ng", "-w", folder / "a.WAV", said], check=True)
    for name in ("a.en.vtt", "b.vtt", "c.vtt"):
        (folder / name).write_text(
            f"WEBVTT\n\n00:00.000 --> 00:03.000\n<v Ann>{said[:-1]} {name[0]}.\n"
        )
    (folder / "c.mp3").write_bytes(b"no sound")
    (folder / "d.flac").write_bytes(b"no transcript")
    report = project.add(folder)
    assert [item.source for item in report.skipped] == ["c.mp3", "d.flac"]
    assert len(report.added) == 3 and project.file.snapshot().recorded == {"a.en.vtt"}
    assert project.audio("a.en.vtt", 1) and project.audio("b.vtt", 1) is None
    pitch = paper_sets.basic(project.file.snapshot().summarizer.features, "")["Mean pitch"]
    assert 60 < pitch.min() < pitch.max() < 200 and pitch[2:] == pytest.approx(pitch[:2].mean())
    project.label("a.en.vtt", 0, True)
    project.leave_rest_out("a.en.vtt")
    for project.method in ("bayes", "svm", "crf", "two-view-cem"):
        assert project.summarize(1)[1].sentences[0].speaker == "Ann"

    (folder / "b.wav").write_bytes((folder / "a.WAV").read_bytes())
    assert project.add(folder / "b.wav").completed == ["b.vtt"]
    assert project.audio("b.vtt", 1) and not project.add(folder / "b.wav").completed
    project.remove("b.vtt")
    project.add(folder / "b.vtt")  # the recording lies beside it
    assert "b.vtt" in project.file.snapshot().recorded
