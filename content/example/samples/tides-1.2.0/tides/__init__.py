"""Tide tables for imaginary harbours."""

__version__ = "1.2.0"
