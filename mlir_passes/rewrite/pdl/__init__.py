"""Rules as patterns of PDL, the dialect that MLIR describes rewrites in."""
