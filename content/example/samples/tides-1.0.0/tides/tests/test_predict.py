from types import SimpleNamespace

from tides.predict import height


def test_calm_water_stays_at_the_datum():
    assert height(SimpleNamespace(datum=2.5, constituents=[]), 6) == 2.5
