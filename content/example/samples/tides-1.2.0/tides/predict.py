"""Predict the height of the tide from a station's harmonic constants."""

import math


def height(station, hour):
    """Return the height of the water in metres."""
    # Each constituent is a wave of its own speed, and the tide
    # is the sum of them all, measured from the station's datum.
    total = station.datum
    for wave in station.constituents:
        angle = wave.speed * hour - wave.phase
        total += wave.amplitude * math.cos(math.radians(angle))
    return total


def day(station, step=0.25):
    """Return (hour, height) samples for a whole day."""
    hours = [n * step for n in range(int(24 / step) + 1)]
    return [(hour, height(station, hour)) for hour in hours]
