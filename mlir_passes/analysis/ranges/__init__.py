"""The bounds and sign of values."""
