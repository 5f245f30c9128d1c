from textwrap import dedent

import pytest

import mlir_passes

PREAMBLE = """
from mlir_passes.authoring import *
from mlir_passes.authoring.ops import *
from mlir_passes.authoring.patterns import *
from mlir_passes.rewrite.guards import non_negative

x, y, z = Var("x"), Var("y"), Var("z")
"""


@pytest.fixture
def rule_file(tmp_path):
    def write(source):
        path = tmp_path / "planted.py"
        path.write_text(PREAMBLE + dedent(source))
        return str(path)

    return write


@pytest.fixture
def planted(rule_file):
    return lambda source: mlir_passes.load_rules(rule_file(source))
