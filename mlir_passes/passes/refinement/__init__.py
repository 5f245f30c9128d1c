"""Making shapes static once those of the arguments are."""
