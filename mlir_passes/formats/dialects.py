"""MHLO and VHLO, the two other spellings of StableHLO's ops, converted by MLIR's own passes."""

import re
from typing import Any

from mlir_passes.bindings import diagnostics
from mlir_passes.bindings.host import JAXLIB, host_of, register_mhlo_passes, stablehlo_library
from mlir_passes.bindings.native import operations_in
from mlir_passes.formats.signatures import BYTECODE_MAGIC, artifact_version

_PASSES = {
    "vhlo": "vhlo-to-version{{target={newest}}},vhlo-legalize-to-stablehlo",
    "mhlo": "hlo-legalize-to-stablehlo",
}
# StableHLO has no such ops, and the layout rules know them.
_KEPT = ("mhlo.bitcast", "mhlo.copy")
# It starts with a literal, which is found fast among the digits of weights. It passes over attributes' names.
_OP_IN_TEXT = re.compile(rb'hlo\.(?:func_v|(?<=[=\s]"mhlo\.)(?=\w+"\s*\()|(?<==mhlo\.)|(?<== mhlo\.))')


def convert_to_stablehlo(module: Any, source: bytes) -> list[str]:
    """Convert in place a module that was read from `source`. Returns a warning for each dialect that has to stay."""
    if artifact_version(source) or not (source.startswith(BYTECODE_MAGIC) or _OP_IN_TEXT.search(source)):
        return []
    names = {operation.name for operation in operations_in(module.operation)}.difference(_KEPT)
    dialects = [dialect for dialect in _PASSES if any(name.startswith(f"{dialect}.") for name in names)]
    failures = {dialect: _convert(module, _PASSES[dialect]) for dialect in dialects}
    return [f"the {dialect} ops are not simplified: {why}" for dialect, why in failures.items() if why]


def _convert(module: Any, pipeline: str) -> str | None:
    """Why it cannot be done, if so. MLIR then leaves the module as it was."""
    host = host_of(module)
    if host.package != JAXLIB:
        return "only the bindings of jaxlib convert them to StableHLO"
    register_mhlo_passes()
    try:
        host.run_passes(module.operation, pipeline.format(newest=stablehlo_library().get_current_version()))
    except host.ir.MLIRError as error:
        refused = re.search(r"failed to legalize operation '(.*?)'", str(error))
        return f"StableHLO has no form for a {refused[1]} here" if refused else diagnostics.shorten(str(error))
    return None
