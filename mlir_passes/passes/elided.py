"""Constants whose data was left out of the file. All have the same name there, and no two need be equal."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mlir_passes.bindings.codecs import Memo
from mlir_passes.bindings.host import host_of
from mlir_passes.bindings.native import operations_named, text_of

_START = "dense_resource<__elided__"


@contextmanager
def elided_constants_told_apart(root: Any) -> Iterator[None]:
    """Meanwhile each has a name of its own, so that nothing merges them or the functions around them."""
    originals = {}
    for number, constant in enumerate(_elided_constants(root)):
        text = f"{_START}{number}> : {constant.result.type}"
        own = host_of(root).ir.Attribute.parse(text, root.context)
        originals[own] = constant.attributes["value"]
        constant.attributes["value"] = own
    try:
        yield
    finally:
        for constant in _elided_constants(root) if originals else ():
            value = constant.attributes["value"]
            constant.attributes["value"] = originals.get(value, value)


def _elided_constants(root: Any) -> list[Any]:
    is_complex = Memo(lambda type_: "complex" in str(type_))

    def is_elided(constant: Any) -> bool:
        # The bindings abort on a dense attribute of complex numbers.
        if is_complex[constant.result.type] and _START not in text_of(constant):
            return False
        value = constant.attributes["value"]
        # Data that is held in the op would take long to print.
        return not hasattr(value, "is_splat") and str(value).startswith(_START)

    return list(filter(is_elided, operations_named(root, "stablehlo.constant", "arith.constant")))
