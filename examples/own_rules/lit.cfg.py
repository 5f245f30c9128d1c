"""`lit examples/own_rules` runs the RUN lines of the .mlir files here."""

import shlex
import sys
import tempfile

import lit.formats

config, parameters = globals()["config"], globals()["lit_config"].params

config.name = "my-rules"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir"]
config.test_exec_root = parameters.get("output") or tempfile.mkdtemp()
config.substitutions += [
    (r"\bopt-tool\b", shlex.quote(parameters.get("opt_tool", "opt-tool"))),
    (r"\bFileCheck\b", f"{shlex.quote(sys.executable)} -m filecheck"),
]
