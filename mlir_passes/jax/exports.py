"""Simplifying what `jax.export` makes."""

from dataclasses import replace
from typing import Any

from jax.export import Exported

from mlir_passes.errors import InputError, OptionError
from mlir_passes.formats.artifacts import to_artifact
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.signatures import artifact_version
from mlir_passes.jax.simplifier import Simplifier
from mlir_passes.passes.platforms import settle_platform


def simplify(exported: Exported, **options: Any) -> Exported:
    """A copy of `exported` whose program is simplified. So are its derivatives, when they are asked for."""
    if not isinstance(exported, Exported):
        raise InputError(f"error: expected a jax.export.Exported, not a {type(exported).__name__}")
    if options.get("arg_shapes"):
        raise OptionError("arg_shapes would contradict the signature of an Exported; export it with those sizes")
    artifact = bytes(exported.mlir_module_serialized)
    module = read_module(artifact, exported.fun_name)
    settled = settle_platform(module.operation, options, exported.platforms, stays_an_export=True)
    version = settled["target_version"] = options.get("target_version") or artifact_version(artifact)
    Simplifier(settled).run(module, settled["runs_on"], is_final=False)
    return replace(
        exported,
        mlir_module_serialized=to_artifact(module, version, exported.fun_name),
        platforms=settled["runs_on"],
        _get_vjp=(lambda _: simplify(exported.vjp(), **options)) if exported.has_vjp() else None,
    )
