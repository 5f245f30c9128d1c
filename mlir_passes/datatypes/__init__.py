"""MLIR's types and attributes as Python values. It imports no MLIR."""
