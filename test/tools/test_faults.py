import numpy as np

from tools.faults.__main__ import main
from tools.faults.planting import KINDS, faults

PROGRAM = """
func.func @main(%x: tensor<4x4xf32>, %y: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %half = stablehlo.constant dense<0.5> : tensor<3x3xf32>
  %0 = stablehlo.slice %x [0:3, 0:3] : (tensor<4x4xf32>) -> tensor<3x3xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = stablehlo.compare LT, %1, %half : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xi1>
  %3 = stablehlo.convert %y : tensor<3x3xf32>
  %4 = stablehlo.select %2, %1, %3 : tensor<3x3xi1>, tensor<3x3xf32>
  return %4 : tensor<3x3xf32>
}
"""


def test_each_kind_of_fault_is_planted_and_no_two_are_alike():
    planted = list(faults(PROGRAM, np.random.default_rng(0)))
    assert [fault.kind for fault in planted[: len(KINDS)]] == list(KINDS)
    assert len({fault.text for fault in planted}) == len(planted) == 15


def test_only_faults_that_change_something_are_counted(tmp_path, capsys):
    (tmp_path / "small.mlir").write_text(PROGRAM)
    main([str(tmp_path / "small.mlir")])
    assert capsys.readouterr().out.endswith("| all | 14 | 14 | 0 | 0 | 1 | 100.0% |\n")
