"""Slices and concatenates, and slices and updates at run-time positions."""
