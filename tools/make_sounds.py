"""Synthesise the game's sounds into sounds/."""

import struct
import wave
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import exp, pi, sin, sqrt
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "sounds"
RATE = 22_050
FULL_SCALE = 32_767
LOUDNESS = 0.1  # Of full scale.
RING = 5  # A note lasts this many of its decay times.


@dataclass(frozen=True)
class Instrument:
    """Something struck. Each partial is a multiple of the pitch, and its strength."""

    partials: tuple[tuple[float, float], ...]
    attack: float


WOOD = Instrument(((1, 1), (2.76, 0.35), (5.4, 0.1)), attack=0.003)
FELT = Instrument(((1, 1), (2, 0.3), (3, 0.1)), attack=0.008)
MARIMBA = Instrument(((1, 1), (2, 0.12), (4, 0.2)), attack=0.004)
BELL = Instrument(((1, 1), (2, 0.25), (3, 0.15), (4.2, 0.08)), attack=0.003)
WHISTLE = Instrument(((1, 1), (2, 0.05)), attack=0.012)
REED = Instrument(((1, 1), (2, 0.7), (3, 0.6), (4, 0.3), (5, 0.2)), attack=0.008)
HOLLOW = Instrument(((1, 1), (3, 0.33), (5, 0.2)), attack=0.005)


@dataclass(frozen=True)
class Note:
    instrument: Instrument
    pitch: int  # A MIDI note number.
    decay: float  # Seconds in which it falls to 1/e.
    start: float = 0
    glide: float = 0  # Semitones by which it slides as it rings.


@dataclass(frozen=True)
class Sound:
    notes: tuple[Note, ...]
    volume: float = 1


def phrase(instrument: Instrument, *pitches: int, step: float, decay: float) -> tuple[Note, ...]:
    """Notes `step` seconds apart, of which the last rings twice as long."""
    decays = [decay] * (len(pitches) - 1) + [2 * decay]
    return tuple(Note(instrument, pitch, decays[i], i * step) for i, pitch in enumerate(pitches))


def chord(instrument: Instrument, *pitches: int, start: float, decay: float) -> tuple[Note, ...]:
    return tuple(Note(instrument, pitch, decay, start) for pitch in pitches)


# All in C major, so that sounds which overlap agree.
A3, C4, D4, E4, G4, A4, C5, D5, E5, G5, C6 = 57, 60, 62, 64, 67, 69, 72, 74, 76, 79, 84
F5, A5, E6, G6 = 77, 81, 88, 91

SOUNDS = {
    "x": Sound((Note(WOOD, E5, decay=0.03),)),
    "o": Sound((Note(WOOD, C5, decay=0.035),)),
    "bead": Sound((Note(WOOD, G4, decay=0.02), Note(WOOD, G4, 0.008, start=0.08)), volume=0.8),
    "line": Sound(chord(BELL, G5, E6, start=0.12, decay=0.09), volume=0.7),
    "click": Sound((Note(WOOD, C6, decay=0.01),), volume=0.4),
    "undo": Sound(phrase(FELT, D5, G4, step=0.06, decay=0.018), volume=0.8),
    "refused": Sound(phrase(FELT, D4, C4, step=0.09, decay=0.02), volume=0.8),
    "hint": Sound(phrase(MARIMBA, G5, C6, step=0.08, decay=0.05), volume=0.7),
    "win": Sound(
        (
            *phrase(MARIMBA, C5, E5, G5, C6, step=0.1, decay=0.06),
            *chord(MARIMBA, G5, start=0.48, decay=0.05),
            *chord(FELT, C5, E5, G5, start=0.6, decay=0.08),
            *chord(BELL, C6, start=0.6, decay=0.17),
        )
    ),
    "crown": Sound(
        (
            *phrase(MARIMBA, G4, C5, E5, G5, E5, G5, step=0.08, decay=0.05),
            *chord(FELT, C4, G4, E5, start=0.56, decay=0.14),
            *phrase(BELL, C6, E6, G6, step=0.28, decay=0.08),
        )
    ),
    "swap": Sound(
        (Note(WHISTLE, C5, 0.04, glide=7), Note(WHISTLE, G5, 0.04, 0.14, glide=-7)), volume=0.7
    ),
    "lose": Sound(phrase(FELT, A4, E4, C4, A3, step=0.15, decay=0.09)),
    "draw": Sound(phrase(MARIMBA, D5, D5, step=0.16, decay=0.08)),
    "right": Sound(phrase(MARIMBA, E5, G5, C6, step=0.07, decay=0.05), volume=0.8),
    "solved": Sound(phrase(BELL, G5, C6, E6, G6, step=0.08, decay=0.08), volume=0.8),
    "lesson": Sound(
        (
            *chord(FELT, C5, F5, A5, start=0, decay=0.08),
            *chord(FELT, D5, G5, start=0.22, decay=0.08),
            *chord(BELL, E5, G5, C6, start=0.44, decay=0.19),
        )
    ),
}

# Each character's instrument, pitch, glide and decay.
VOICES = {
    "random": (WOOD, 70, 0, 0.01),
    "beginner": (WHISTLE, 86, 6, 0.022),
    "easy": (REED, 55, -7, 0.026),
    "medium": (REED, 67, 2, 0.026),
    "hard": (FELT, 77, 9, 0.018),
    "perfect": (WHISTLE, 64, -1.5, 0.045),
    "rival": (HOLLOW, 74, 4, 0.014),
    "menace": (WOOD, 81, -3, 0.007),
    "self-taught": (WHISTLE, 60, 16, 0.02),
    "bot": (HOLLOW, 69, 0, 0.022),
}
# The tune of each call, in semitones from the voice's pitch.
CALLS = {"hello": (0, 2), "worry": (3, -2), "cheer": (0, 4, 7)}

SOUNDS |= {
    f"{kind}-{call}": Sound(
        tuple(
            Note(instrument, pitch + step, decay, index * (0.03 + 3 * decay), glide)
            for index, step in enumerate(tune)
        ),
        volume=0.55,
    )
    for kind, (instrument, pitch, glide, decay) in VOICES.items()
    for call, tune in CALLS.items()
}


def strike(note: Note) -> list[float]:
    length = round(RING * note.decay * RATE)
    frequency = 440 * 2 ** ((note.pitch - 69) / 12)
    samples, cycles = [], 0.0
    for index in range(length):
        time = index / RATE
        # Higher partials die sooner, as they do in anything struck.
        tone = sum(
            strength * sin(2 * pi * cycles * ratio) * exp(-time * sqrt(ratio) / note.decay)
            for ratio, strength in note.instrument.partials
        )
        cycles += frequency * 2 ** (note.glide / 12 * index / length) / RATE
        time_left = (length - 1 - index) / RATE
        samples.append(tone * _ease(time / note.instrument.attack) * _ease(time_left / note.decay))
    return samples


def _ease(progress: float) -> float:
    """From 0 to 1 with no corner, which would be heard as a click."""
    return sin(pi / 2 * min(progress, 1)) ** 2


def loudness(samples: Sequence[float]) -> float:
    """The root mean square of the loudest tenth of a second, about as long as the ear gathers."""
    window = RATE // 10
    energy = [0.0] * window + list(accumulate(sample * sample for sample in samples))
    return sqrt(max(energy[i + window] - energy[i] for i in range(len(samples))) / window)


def render(sound: Sound) -> list[int]:
    mix: list[float] = []
    for note in sound.notes:
        start, samples = round(note.start * RATE), strike(note)
        mix += [0.0] * (start + len(samples) - len(mix))
        for index, sample in enumerate(samples, start):
            mix[index] += sample
    gain = FULL_SCALE * LOUDNESS * sound.volume / loudness(mix)
    return [round(sample * gain) for sample in mix]


def write(path: Path, samples: Sequence[int]) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"{len(samples)}h", *samples))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name, sound in SOUNDS.items():
        path = FOLDER / f"{name}.wav"
        write(path, render(sound))
        print(path)


if __name__ == "__main__":
    main()
