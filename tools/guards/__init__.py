"""Mutation testing for the guards of the rules."""
