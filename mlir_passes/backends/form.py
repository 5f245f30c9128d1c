"""A form is a named way of using an op, which a back end may lack though it has the op."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from mlir_passes.ir.values import Op


@dataclass(frozen=True, eq=False)
class Form:
    name: str
    # What it is, to follow "the back end lacks".
    description: str
    roots: tuple[type[Op] | str, ...]
    predicate: Callable[[Any], bool]
    way_out: str
    is_refused: bool

    @property
    def op_names(self) -> list[str]:
        return [root if isinstance(root, str) else root.name for root in self.roots]

    def describes(self, op: Op) -> bool:
        return any(_is_root(op, root) for root in self.roots) and self.predicate(op)


def form(
    name: str, *roots: type[Op] | str, way_out: str = "", is_refused: bool = True
) -> Callable[[Callable[[Any], bool]], Form]:
    """Make a form of a predicate, whose docstring describes it. The predicate may meet dynamic shapes.

    roots: the ops that it is asked about. A view means the ops that have it; a name means opaque ones too.
    way_out: what the user can do about an op that no rule could replace.
    is_refused: False for a form that the back end compiles, and gets wrong on some inputs. Rules mend it, but it
        neither stops other rewrites nor the run, so a user who knows the inputs can turn those rules off.
    """
    return lambda predicate: Form(name, predicate.__doc__ or name, roots, predicate, way_out, is_refused)


def _is_root(op: Op, root: type[Op] | str) -> bool:
    if isinstance(root, str):
        return op.name == root
    return isinstance(op, root) and (op.takes_any_type or all(x.type.is_plain for x in (*op.operands, *op.results)))
