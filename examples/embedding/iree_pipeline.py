"""The simplifier as one pass among IREE's own."""

from iree.compiler import ir, passmanager

import mlir_passes

PROGRAM = """
func.func @main(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0] : (tensor<3x2xf32>) -> tensor<2x3xf32>
  %2 = stablehlo.tanh %1 : tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}
"""

with ir.Context():
    module = ir.Module.parse(PROGRAM)
    manager = passmanager.PassManager("builtin.module")
    manager.add("inline")
    mlir_passes.add_to(manager, numerics="exact")
    manager.add("iree-stablehlo-input-transformation-pipeline")
    manager.run(module.operation)
    print(module)
