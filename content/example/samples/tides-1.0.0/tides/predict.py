"""Predict the height of the tide from a station's harmonic constants."""

import math


def height(station, hour):
    """Return the height of the water in metres."""
    # Each constituent is a wave of its own speed, and the tide is the sum of them all,
    # measured from the station's datum.
    total = station.datum
    for wave in station.constituents:
        angle = wave.speed * hour + wave.phase
        total += wave.amplitude * math.cos(math.radians(angle))
    return total


def day(station, step=0.25):
    """Return (hour, height) samples for a whole day."""
    hours = [n * step for n in range(int(24 / step) + 1)]
    return [(hour, height(station, hour)) for hour in hours]


def interpolate(samples, hour):
    """Return the height at an hour that lies between two samples."""
    for (start, low), (end, high) in zip(samples, samples[1:]):
        if start <= hour <= end:
            share = (hour - start) / (end - start)
            eased = (1 - math.cos(math.pi * share)) / 2
            return low + (high - low) * eased
    raise ValueError(f"no sample is near hour {hour}")


def turning_points(samples):
    """Yield each sample at which the water stops rising or falling."""
    for before, here, after in zip(samples, samples[1:], samples[2:]):
        rising = here[1] > before[1]
        if rising != (after[1] > here[1]):
            yield ("high" if rising else "low", *here)
