"""Work with sampled heights."""

import math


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
