"""The `opt-tool` command. To add flags, write a `Flags` subclass in a module of its own and list it in `arguments`."""

from mlir_passes.cli.command import main

__all__ = ["main"]
