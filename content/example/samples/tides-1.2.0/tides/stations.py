"""Download a station's constants."""

import json
from urllib.request import urlopen

SERVICE = "https://stations.tides.example/v1/"


def fetch_station(code):
    """Return the published constants of the station with this code."""
    with urlopen(SERVICE + code, timeout=10) as answer:
        return json.load(answer)
