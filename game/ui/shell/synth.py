"""Turning a recipe of `assets/sounds` into samples. `assets/sounds/README.md` describes the recipes."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]
FADE = 0.02  # seconds at the end, so that no sound stops with a click


@dataclass(frozen=True)
class SoundLayer:
    pitch: float  # hertz: a tone's fundamental, or the middle of a band of noise
    decay: float  # seconds to fall to a third
    noise: float = 0.0  # the band's width in octaves; 0 for a tone
    glide: float = 1.0  # what the pitch is multiplied by as it dies away
    partials: tuple[tuple[float, float], ...] = ((1.0, 1.0),)  # multiples of the pitch, and their loudness
    attack: float = 0.002
    hold: float = 0.0
    gain: float = 1.0
    at: tuple[float, ...] = (0.0,)  # when it sounds
    notes: tuple[float, ...] = (0.0,)  # semitones above the pitch, each time
    fall: float = 1.0  # what the gain is multiplied by, each time


def variants(path: Path, rate: int) -> list[NDArray[np.int16]]:
    """One sound, in as many slightly different versions as its recipe asks for."""
    recipe = tomllib.loads(path.read_text(encoding="utf-8"))
    layers, rng = [SoundLayer(**layer) for layer in recipe["layer"]], np.random.default_rng(crc32(path.stem.encode()))
    made, length, loop = [], round(recipe["seconds"] * rate), recipe.get("loop", False)
    for variant in range(recipe.get("takes", 1)):
        mixed, tuning = np.zeros(2 * length if loop else length), 1.06 ** ((variant + 1) // 2 * (-1) ** variant)
        for layer in layers:
            for index, start in enumerate(layer.at):
                pitch = layer.pitch * tuning * 2 ** (layer.notes[index % len(layer.notes)] / 12)
                first = round(start * rate)
                count = min(len(mixed) - first, round((layer.attack + layer.hold + 8 * layer.decay) * rate))
                voice = _voice(layer, pitch, count, rate, rng)
                mixed[first : first + count] += voice * layer.gain * layer.fall**index
        mixed = _echoed(mixed, recipe.get("room", 0.0), rate, rng)
        if loop:  # what sounds past the end is heard at the start
            mixed = mixed[:length] + mixed[length:]
        else:
            mixed *= np.minimum(1, np.arange(length)[::-1] / (FADE * rate))
        made.append((mixed / np.abs(mixed).max() * recipe["peak"] * 32767).astype(np.int16))
    return made


def _voice(layer: SoundLayer, pitch: float, count: int, rate: int, rng: np.random.Generator) -> Samples:
    time = np.arange(count) / rate
    dying = np.maximum(0, time - layer.attack - layer.hold) / layer.decay
    rising = np.sin(np.minimum(1, time / layer.attack) * np.pi / 2) ** 2
    slide = layer.glide ** (1 - np.exp(-time / (layer.attack + layer.decay)))
    elapsed = np.cumsum(slide)  # in samples, on a clock that runs faster as the pitch rises
    if layer.noise:
        band = _band(pitch, layer.noise, int(elapsed[-1]) + 2, rate, rng)
        return np.asarray(np.interp(elapsed, np.arange(len(band)), band) * rising * np.exp(-dying))
    tone = np.zeros(count)
    for multiple, loudness in layer.partials:
        if pitch * multiple < rate / 2:  # higher partials die sooner, as they do in metal and wood
            tone += loudness * np.sin(2 * np.pi * pitch * multiple * elapsed / rate) * np.exp(-dying * multiple**0.5)
    return np.asarray(tone * rising)


def _band(pitch: float, octaves: float, count: int, rate: int, rng: np.random.Generator) -> Samples:
    size = 1 << count.bit_length()
    away = np.log2(np.maximum(np.fft.rfftfreq(size, 1 / rate), 1) / pitch) / (octaves / 2)
    band = np.fft.irfft(np.fft.rfft(rng.standard_normal(size)) * np.exp(-(away**2)), size)
    return np.asarray(band[:count] / (2 * band.std()))


def _echoed(dry: Samples, room: float, rate: int, rng: np.random.Generator) -> Samples:
    if not room:
        return dry
    tail = _band(1200, 5, len(dry), rate, rng) * np.exp(-np.arange(len(dry)) / (0.12 * rate))
    size = 1 << (2 * len(dry)).bit_length()
    wet = np.fft.irfft(np.fft.rfft(dry, size) * np.fft.rfft(tail, size), size)[: len(dry)]
    return np.asarray(dry + wet * room * dry.std() / wet.std())
