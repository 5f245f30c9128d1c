"""Programs as people write them. Each module has `PROGRAMS`: a formula, its rewrite and the arguments' shapes."""
