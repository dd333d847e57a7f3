"""Pitch and energy, frame by frame. Pitch is by YIN (de Cheveigné and Kawahara, 2002)."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from semisum.core.arrays import Array

RATE = 16_000
HOP = RATE // 50
LOWEST = 60  # Hz
HIGHEST = 500
SILENCE = -80  # dB below full scale
APERIODIC = 0.15  # YIN's threshold
QUIETEST_VOICE = SILENCE + 10
SMOOTHING = 5  # frames

_FFT_SIZE = 1024  # the power of two that holds a frame
_TINY = 1e-12  # keeps a divisor from being zero
_LAGS = RATE // LOWEST + 2
_WINDOW = 2 * HOP
_FRAME = _WINDOW + _LAGS


class Tracker:
    """Takes a recording a block at a time, and keeps only two numbers for each frame."""

    def __init__(self) -> None:
        self._rest = np.zeros(0, dtype=np.float32)
        self._frames = [np.zeros((0, 2))]

    def feed(self, samples: Array) -> None:
        samples = np.concatenate([self._rest, samples])
        count = max(0, (len(samples) - _FRAME) // HOP + 1)
        if count:
            frames = sliding_window_view(samples, _FRAME)[::HOP]
            self._frames.append(_measure(frames - frames.mean(axis=1, keepdims=True)))
        self._rest = samples[count * HOP :]

    def describe(self, start: float, end: float) -> list[float] | None:
        """Minimum, maximum, mean and range of pitch, then of energy. None if nothing is voiced."""
        if len(self._frames) > 1:
            self._frames = [np.concatenate(self._frames)]
        first = int(np.ceil(start * RATE / HOP))
        last = int((end * RATE - _FRAME) // HOP)
        pitch, energy = self._frames[0][first : max(first, last + 1)].T
        pitch = pitch[pitch > 0]
        if not len(pitch):
            return None
        # A running median, or the extremes would be the tracker's slips by an octave.
        pitch = np.median(sliding_window_view(pitch, min(SMOOTHING, len(pitch))), axis=1)
        measures = (np.min, np.max, np.mean, np.ptp)
        return [
            round(float(measure(track)), 2) for track in (pitch, energy) for measure in measures
        ]


def _measure(frames: Array) -> Array:
    """Each frame's pitch in Hz, or 0 if it has none, and its energy in dB."""
    from scipy import fft  # several times as fast as NumPy's here

    spectrum = fft.rfft(frames, _FFT_SIZE) * fft.rfft(frames[:, :_WINDOW], _FFT_SIZE).conj()
    correlation = fft.irfft(spectrum)[:, :_LAGS]
    squares = np.pad(np.cumsum(frames**2, axis=1), [(0, 0), (1, 0)])
    power = squares[:, _WINDOW : _WINDOW + _LAGS] - squares[:, :_LAGS]
    energy = 10 * np.log10(np.maximum(power[:, 0] / _WINDOW, 10 ** (SILENCE / 10)))

    difference = np.maximum(power[:, [0]] + power - 2 * correlation, 0)
    normalized = difference * np.arange(_LAGS) / (np.cumsum(difference, axis=1) + _TINY)
    dips = (normalized[:, :-1] < APERIODIC) & (normalized[:, :-1] <= normalized[:, 1:])
    dips[:, : RATE // HIGHEST] = False
    lag = np.maximum(dips.argmax(axis=1), 1)

    # The bottom of a parabola through three lags lies between samples.
    each = np.arange(len(lag))
    left = difference[each, lag - 1]
    middle = difference[each, lag]
    right = difference[each, lag + 1]
    shift = (left - right) / (2 * np.maximum(left - 2 * middle + right, _TINY))
    voiced = dips.any(axis=1) & (energy > QUIETEST_VOICE)
    period = lag + shift.clip(-0.5, 0.5)
    pitch = np.where(voiced, RATE / period, 0)
    return np.column_stack([pitch, energy])
