"""Doing the work of many trips of a loop at once, whether it is a `while` or was unrolled."""
