"""Gathers and scatters that cheaper ops can do, and their indices."""
