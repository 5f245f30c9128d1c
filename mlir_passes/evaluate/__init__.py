"""What ops compute, on numpy arrays, for folding and for the prover."""
