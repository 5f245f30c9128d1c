"""Computing only the part of a value that is read."""
