import subprocess
import sys

import pytest

RUN = """
import sys, mlir_passes
mlir_passes.simplify_text("func.func @f() {{ return }}", {})
print(*{{name.split(".")[2] for name in sys.modules if name.startswith("mlir_passes.rules.")}})
"""


@pytest.mark.parametrize(("options", "loads"), [("", False), ("backend='xla'", True), ("enable='legal-windows'", True)])
def test_the_rules_for_back_ends_are_imported_only_if_they_could_run(options, loads):
    folders = subprocess.check_output([sys.executable, "-c", RUN.format(options)], text=True).split()
    assert "simplify" in folders
    assert ("tune" in folders) == ("legalize" in folders) == loads
