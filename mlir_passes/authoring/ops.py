"""The views that a procedural rule matches, each named after its op. `Op` is any op, and `Opaque` one with no view."""

# ruff: noqa: F403
from mlir_passes.ir.ops.chlo import *
from mlir_passes.ir.ops.combining import *
from mlir_passes.ir.ops.constant import *
from mlir_passes.ir.ops.control import *
from mlir_passes.ir.ops.dynamic import *
from mlir_passes.ir.ops.elementwise import *
from mlir_passes.ir.ops.movement import *
from mlir_passes.ir.ops.products import *
from mlir_passes.ir.ops.top_k import *
from mlir_passes.ir.values import VIEWS, Op, Opaque

# Those of CHLO's functions and of the other dialects have no class statement to import them by.
_VIEWS = {"Op": Op, "Opaque": Opaque} | {view.__name__: view for view in VIEWS.values()}
globals().update(_VIEWS)
__all__ = sorted(_VIEWS)
