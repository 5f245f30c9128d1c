"""An op that makes a static result from dynamic operands is opaque, to keep the rules for static shapes away from it.

A few rules must read it all the same, as those that make it legal do.
"""

from typing import TypeVar

from mlir_passes.ir.values import Op, Unsupported

_View = TypeVar("_View", bound=Op)


def seen_as(view: type[_View], op: Op) -> _View:
    """The op, or a stand-in with its view, which is only to be read."""
    if isinstance(op, view):
        return op
    is_plain = all(x.type.is_plain for x in (*op.operands, *op.results))
    if not (is_plain and len(op.attrs) == len(view.fields) and view.describes(op.operands, op.type, op.attrs)):
        raise Unsupported("the op has attributes or types that must survive")
    stand_in = view(op.operation, op.operands, op.attrs, op.raw, op.type, op.block, op.position)
    stand_in.regions, stand_in.several_results, stand_in.is_static = op.regions, op.several_results, op.is_static
    return stand_in
