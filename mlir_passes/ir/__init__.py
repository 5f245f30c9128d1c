"""The only code that touches the MLIR bindings."""
