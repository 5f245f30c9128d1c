"""Measures the simplifier: beside its peers, at scale, and by what back ends gain. See docs/performance.md."""
