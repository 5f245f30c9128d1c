"""Bit operations, comparisons and selects."""
