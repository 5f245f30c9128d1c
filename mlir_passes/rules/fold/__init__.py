"""The constant folder. `arithmetic`, `conversion` and `addressing` hold the semantics, on numpy arrays alone."""
