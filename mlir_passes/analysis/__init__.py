"""Facts about values that rules share."""
