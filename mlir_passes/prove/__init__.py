"""Checking declarative rules from their own definitions: `python -m mlir_passes.prove [RULES.py]`."""
