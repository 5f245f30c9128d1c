"""Sums, products, quotients and extrema."""
