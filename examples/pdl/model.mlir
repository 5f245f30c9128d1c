func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %minus_y = stablehlo.negate %y : tensor<4xf32>
  %same_y = stablehlo.negate %minus_y : tensor<4xf32>
  %root = stablehlo.custom_call @my_sqrt(%same_y) : (tensor<4xf32>) -> tensor<4xf32>
  %scaled = stablehlo.divide %x, %root : tensor<4xf32>
  return %scaled : tensor<4xf32>
}
