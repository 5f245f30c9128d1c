"""Measuring `--compare` by the planted faults that it finds: `python -m tools.faults`."""
