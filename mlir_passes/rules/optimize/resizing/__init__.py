"""Interpolation that is written as a weighted sum of gathers."""
