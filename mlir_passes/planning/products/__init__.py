"""The cheapest way to compute sums of tensor contractions."""
