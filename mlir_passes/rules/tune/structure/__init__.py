"""Patterns that a back end fuses, in the form in which it finds them."""
