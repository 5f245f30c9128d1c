"""Regions of linear ops, read as sums of tensor contractions and built again in the cheapest order."""
