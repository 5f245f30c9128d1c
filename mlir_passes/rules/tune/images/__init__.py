"""The layers of vision and audio networks, in the forms that XLA's library for the CPU runs best."""
