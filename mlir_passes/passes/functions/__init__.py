"""Inlining, and simplifying the functions that stay."""
