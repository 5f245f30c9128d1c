"""Copies of modules. A copy shares the data of its constants."""

from collections.abc import Iterable
from typing import Any

from mlir_passes.bindings.host import host_of


def copy_of(module: Any, ops: Iterable[Any] | None = None) -> Any:
    """With `ops`, it holds copies of those in place of its own."""
    ir = host_of(module).ir
    new = ir.Module.create(module.operation.location)
    for name, attribute in module.operation.attributes.items():
        new.operation.attributes[name] = attribute
    end = ir.InsertionPoint(new.body)
    for op in module.body if ops is None else ops:
        op.operation.clone(end)
    return new


def take_contents(root: Any, source: Any) -> None:
    """Give the module `root` the ops and attributes of `source`, in place of its own."""
    body = root.regions[0].blocks[0]
    for op in list(body.operations):
        op.operation.erase()
    for op in list(source.regions[0].blocks[0].operations):
        body.append(op.operation)
    for name, _ in list(root.attributes.items()):
        del root.attributes[name]
    for name, attribute in source.attributes.items():
        root.attributes[name] = attribute
