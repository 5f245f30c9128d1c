"""Deciding by timing on this machine: the choices of one program, and the figures of a profile."""
