"""The graph that rules see: views of ops, kept in step with MLIR, and the builder."""
