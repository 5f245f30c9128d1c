func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
  %one = stablehlo.constant dense<1.0> : tensor<8xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<8xf32>
  %0 = stablehlo.multiply %x, %one : tensor<8xf32>
  %1 = stablehlo.add %0, %zero : tensor<8xf32>
  return %1 : tensor<8xf32>
}
