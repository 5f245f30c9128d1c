"""A simplifier for StableHLO and tensor-dialect programs."""
