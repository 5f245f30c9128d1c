"""Work that is done once for each copy of a value, moved to where there is one copy."""
