"""Simplifying what `jax.export` makes."""

from dataclasses import replace
from typing import Any

from jax.export import Exported

from mlir_passes.errors import InputError, OptionError
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.signatures import artifact_version
from mlir_passes.formats.writing import to_artifact
from mlir_passes.passes.pipeline import run_pipeline
from mlir_passes.rewrite.options import parse_options


def simplify(exported: Exported, **options: Any) -> Exported:
    """A copy of `exported` whose program is simplified. So are its derivatives, when they are asked for."""
    if not isinstance(exported, Exported):
        raise InputError(f"error: expected a jax.export.Exported, not a {type(exported).__name__}")
    parsed = parse_options(options)
    if parsed.arg_shapes:
        raise OptionError("arg_shapes would contradict the signature of an Exported; export it with those sizes")
    artifact = bytes(exported.mlir_module_serialized)
    module = read_module(artifact, exported.fun_name)
    run_pipeline(module.operation, parsed)
    return replace(
        exported,
        mlir_module_serialized=to_artifact(module, artifact_version(artifact), exported.fun_name),
        _get_vjp=(lambda _: simplify(exported.vjp(), **options)) if exported.has_vjp() else None,
    )
