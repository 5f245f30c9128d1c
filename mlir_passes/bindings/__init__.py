"""MLIR's Python bindings: hosts, contexts, diagnostics, native passes and dense data."""
