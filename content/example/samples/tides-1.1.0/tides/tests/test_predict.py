from types import SimpleNamespace

from tides.predict import height


def test_calm_water_stays_at_the_datum():
    assert height(SimpleNamespace(datum=2.5, constituents=[]), 6) == 2.5


def test_a_phase_delays_high_water():
    wave = SimpleNamespace(amplitude=1, speed=30, phase=90)
    assert height(SimpleNamespace(datum=0, constituents=[wave]), 3) == 1
