"""Restating the ops of other dialects in StableHLO."""
