"""The rules that lead to one canonical form."""
