"""What random programs are made of. Every module here is imported, which registers its `@maker` functions."""
