"""The constant folder. `evaluate` holds the semantics."""
