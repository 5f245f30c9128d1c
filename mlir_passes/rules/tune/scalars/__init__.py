"""Short axes taken apart: each element becomes one value, which runs along the batch."""
