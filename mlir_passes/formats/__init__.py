"""From the bytes of a file to a module, and back."""
