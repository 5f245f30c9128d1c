func.func @main(%scores: tensor<8x8xf32> {mlir_passes.dim_names = ["query", "key"]},
                %mask: tensor<8x8xf32> {mlir_passes.dim_names = ["query", "key"]}) -> tensor<8x8xf32> {
  %flipped = stablehlo.transpose %mask, dims = [1, 0] : (tensor<8x8xf32>) -> tensor<8x8xf32>
  %masked = stablehlo.add %scores, %flipped : tensor<8x8xf32>
  return %masked : tensor<8x8xf32>
}
