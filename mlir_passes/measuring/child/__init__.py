"""What runs in the process that times programs."""
