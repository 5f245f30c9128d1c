"""The pipeline and the steps that work on a whole module."""
