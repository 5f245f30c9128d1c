"""Solves and factorizations that use what is known of their matrices, in the calls of LAPACK that JAX writes."""
