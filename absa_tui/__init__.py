"""Attribute ratings with error bars from restaurant and hotel reviews."""

__version__ = "0.1.0"
