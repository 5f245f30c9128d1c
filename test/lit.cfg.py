"""`lit test` runs the .mlir files here; pytest does too. FILECHECK and OPT_TOOL_FLAGS vary the tools."""

import os
import shlex
import sys
import tempfile
from pathlib import Path

import lit.formats

config, parameters = globals()["config"], globals()["lit_config"].params
here = Path(__file__).parent
python = shlex.quote(sys.executable)

config.name = "mlir-passes"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".hlo"]
config.excludes = ["inputs"]
config.test_source_root = str(here)
config.test_exec_root = parameters.get("output") or os.environ.get("LIT_OUTPUT") or tempfile.mkdtemp()
config.environment["PYTHONPATH"] = str(here.parent)
config.environment["MLIR_PASSES_CHECKED"] = "1"
config.substitutions += [
    (r"\bopt-tool\b", f"{python} -m mlir_passes {os.environ.get('OPT_TOOL_FLAGS', '')}"),
    (r"\bFileCheck\b", os.environ.get("FILECHECK", f"{python} -m filecheck")),
]
