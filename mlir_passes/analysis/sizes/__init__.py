"""Dynamic sizes as expressions in the sizes of the arguments."""
