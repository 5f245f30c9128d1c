"""What depends on weights alone is computed once."""
