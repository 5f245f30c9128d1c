"""Shape, permutation, layout and dimension-name algebra, with no MLIR in it."""
