func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %one = stablehlo.constant dense<1.0> : tensor<4xf32>
  %scaled = stablehlo.multiply %x, %one : tensor<4xf32>
  %grown = stablehlo.exponential %scaled : tensor<4xf32>
  %result = stablehlo.subtract %grown, %one : tensor<4xf32>
  return %result : tensor<4xf32>
}
