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

// CHECK-LABEL: func.func @store_reduced_softmax(
// CHECK:         stablehlo.divide
// CHECK:         stablehlo.optimization_barrier
func.func @store_reduced_softmax(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2xf32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %2 = stablehlo.subtract %arg0, %1 : tensor<2x4xf32>
  %3 = stablehlo.exponential %2 : tensor<2x4xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %6 = stablehlo.divide %3, %5 : tensor<2x4xf32>
  %7 = stablehlo.multiply %6, %arg1 : tensor<2x4xf32>
  %8 = stablehlo.reduce(%7 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  return %7, %8 : tensor<2x4xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_store_reduced_softmax_only_reduced(
// CHECK-NOT:     optimization_barrier
// CHECK:         return
func.func @negative_store_reduced_softmax_only_reduced(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %2 = stablehlo.subtract %arg0, %1 : tensor<2x4xf32>
  %3 = stablehlo.exponential %2 : tensor<2x4xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %6 = stablehlo.divide %3, %5 : tensor<2x4xf32>
  %7 = stablehlo.multiply %6, %arg1 : tensor<2x4xf32>
  %8 = stablehlo.reduce(%7 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  return %8 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_store_reduced_softmax_not_reduced(
// CHECK-NOT:     optimization_barrier
// CHECK:         return
func.func @negative_store_reduced_softmax_not_reduced(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xf32>) {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %2 = stablehlo.subtract %arg0, %1 : tensor<2x4xf32>
  %3 = stablehlo.exponential %2 : tensor<2x4xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %6 = stablehlo.divide %3, %5 : tensor<2x4xf32>
  %7 = stablehlo.multiply %6, %arg1 : tensor<2x4xf32>
  return %6, %7 : tensor<2x4xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_store_reduced_softmax_needed_after_the_sum(
// CHECK-NOT:     optimization_barrier
// CHECK:         return
func.func @negative_store_reduced_softmax_needed_after_the_sum(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %2 = stablehlo.subtract %arg0, %1 : tensor<2x4xf32>
  %3 = stablehlo.exponential %2 : tensor<2x4xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %6 = stablehlo.divide %3, %5 : tensor<2x4xf32>
  %7 = stablehlo.multiply %6, %arg1 : tensor<2x4xf32>
  %8 = stablehlo.reduce(%7 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  %9 = stablehlo.broadcast_in_dim %8, dims = [0] : (tensor<2xf32>) -> tensor<2x4xf32>
  %10 = stablehlo.divide %7, %9 : tensor<2x4xf32>
  return %10 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_store_reduced_softmax_other_quotient(
// CHECK-NOT:     optimization_barrier
// CHECK:         return
func.func @negative_store_reduced_softmax_other_quotient(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2xf32>) {
  %0 = stablehlo.divide %arg0, %arg1 : tensor<2x4xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  return %0, %1 : tensor<2x4xf32>, tensor<2xf32>
}
