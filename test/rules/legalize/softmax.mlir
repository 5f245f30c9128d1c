// RUN: opt-tool --simplify --backend=iree --only=legal-softmax %s | FileCheck %s

// CHECK-LABEL: func.func @store_shared_scores(
// CHECK:       %[[SCORES:.+]] = stablehlo.multiply
// CHECK:       %[[STORED:.+]] = stablehlo.optimization_barrier %[[SCORES]]
// CHECK:       stablehlo.reduce(%[[STORED]]
// CHECK:       return %{{.+}}, %[[STORED]]
func.func @store_shared_scores(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %scores = stablehlo.multiply %x, %y : tensor<2x4xf32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %top = stablehlo.reduce(%scores init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %spread = stablehlo.broadcast_in_dim %top, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %shifted = stablehlo.subtract %scores, %spread : tensor<2x4xf32>
  %weights = stablehlo.exponential %shifted : tensor<2x4xf32>
  return %weights, %scores : tensor<2x4xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_store_shared_scores_no_other_reader(
// CHECK-NOT:   optimization_barrier
// CHECK:       return
func.func @negative_store_shared_scores_no_other_reader(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %scores = stablehlo.multiply %x, %y : tensor<2x4xf32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %top = stablehlo.reduce(%scores init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %spread = stablehlo.broadcast_in_dim %top, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %shifted = stablehlo.subtract %scores, %spread : tensor<2x4xf32>
  %weights = stablehlo.exponential %shifted : tensor<2x4xf32>
  return %weights : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_store_shared_scores_no_exponential(
// CHECK-NOT:   optimization_barrier
// CHECK:       return
func.func @negative_store_shared_scores_no_exponential(%x: tensor<2x4xf32>, %y: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %scores = stablehlo.multiply %x, %y : tensor<2x4xf32>
  %lowest = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %top = stablehlo.reduce(%scores init: %lowest) applies stablehlo.maximum across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %spread = stablehlo.broadcast_in_dim %top, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %shifted = stablehlo.subtract %scores, %spread : tensor<2x4xf32>
  return %shifted, %scores : tensor<2x4xf32>, tensor<2x4xf32>
}
