"""A refusal that is remembered must not outlast its reasons."""

import mlir_passes


def test_a_region_is_tried_again_after_its_ops_leave_a_loop():
    text = """
    func.func @main(%arg1: tensor<1xf32>, %arg3: tensor<1xi1>) -> (tensor<i32>, tensor<1xi1>) {
      %c = stablehlo.constant dense<0> : tensor<i32>
      %c_0 = stablehlo.constant dense<3> : tensor<i32>
      %0:2 = stablehlo.while(%iterArg = %c, %iterArg_1 = %arg3) : tensor<i32>, tensor<1xi1>
      cond {
        %1 = stablehlo.compare LT, %iterArg, %c_0 : (tensor<i32>, tensor<i32>) -> tensor<i1>
        stablehlo.return %1 : tensor<i1>
      } do {
        %c_2 = stablehlo.constant dense<2> : tensor<i32>
        %1 = stablehlo.reshape %arg1 : (tensor<1xf32>) -> tensor<f32>
        %2 = stablehlo.convert %1 : (tensor<f32>) -> tensor<i1>
        %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<i1>) -> tensor<1xi1>
        %4:2 = stablehlo.while(%iterArg_3 = %c, %iterArg_4 = %3) : tensor<i32>, tensor<1xi1>
        cond {
          %7 = stablehlo.compare LT, %iterArg_3, %c_2 : (tensor<i32>, tensor<i32>) -> tensor<i1>
          stablehlo.return %7 : tensor<i1>
        } do {
          %7 = stablehlo.add %iterArg_3, %c_2 : tensor<i32>
          stablehlo.return %7, %3 : tensor<i32>, tensor<1xi1>
        }
        %5 = stablehlo.add %iterArg_1, %4#1 : tensor<1xi1>
        %6 = stablehlo.add %iterArg, %c_2 : tensor<i32>
        stablehlo.return %6, %5 : tensor<i32>, tensor<1xi1>
      }
      return %0#0, %0#1 : tensor<i32>, tensor<1xi1>
    }
    """
    assert "reshape" not in mlir_passes.simplify_text(text)
