"""What a back end takes and how fast it runs it, as data."""
