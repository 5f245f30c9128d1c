"""Shape, layout and dimension-name algebra, with no MLIR in it.

The modules `permutation` and `reshape` work on plain tuples of sizes, and `names` on tuples of strings.
"""

from mlir_passes.shapes import names, permutation, reshape
from mlir_passes.shapes.bitcast import align_layouts, find_021_transpose, reshape_is_bitcast, transpose_is_bitcast
from mlir_passes.shapes.comparison import compatible, equal, fits_within, same_structure
from mlir_passes.shapes.elements import bit_width, can_upcast, complex_component, element_kind
from mlir_passes.shapes.errors import DimNameError, ShapeError
from mlir_passes.shapes.layout import Layout
from mlir_passes.shapes.notation import parse_shape
from mlir_passes.shapes.shape import ArrayShape, Bounded, OpaqueShape, Shape, TokenShape, TupleShape

__all__ = [
    "ArrayShape",
    "Bounded",
    "DimNameError",
    "Layout",
    "OpaqueShape",
    "Shape",
    "ShapeError",
    "TokenShape",
    "TupleShape",
    "align_layouts",
    "bit_width",
    "can_upcast",
    "compatible",
    "complex_component",
    "element_kind",
    "equal",
    "find_021_transpose",
    "fits_within",
    "names",
    "parse_shape",
    "permutation",
    "reshape",
    "reshape_is_bitcast",
    "same_structure",
    "transpose_is_bitcast",
]
