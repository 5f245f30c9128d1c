// RUN: opt-tool --simplify --only=merge-distant-terms --numerics=fast %s | FileCheck %s
// RUN: opt-tool --simplify --only=merge-distant-terms %s | FileCheck %s --check-prefix=ROUNDING

// CHECK-LABEL: func.func @merge_distant_terms(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.add %arg0, %arg1
// CHECK:       %[[V1:[0-9]+]] = stablehlo.add %arg2, %arg3
// CHECK:       %[[V2:[0-9]+]] = stablehlo.broadcast_in_dim %[[V1]], dims = [1] : {{.*}} -> tensor<3x2xf32>
// CHECK:       %[[V3:[0-9]+]] = stablehlo.add %[[V0]], %[[V2]]
// CHECK:       return %[[V3]]
func.func @merge_distant_terms(%arg0: tensor<3x2xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<2xf32>, %arg3: tensor<2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.add %arg1, %0 : tensor<3x2xf32>
  %2 = stablehlo.add %arg0, %1 : tensor<3x2xf32>
  %3 = stablehlo.broadcast_in_dim %arg3, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %4 = stablehlo.add %2, %3 : tensor<3x2xf32>
  return %4 : tensor<3x2xf32>
}

// ROUNDING-LABEL: func.func @negative_merge_distant_terms_rounding(
// ROUNDING:       stablehlo.broadcast_in_dim
// ROUNDING:       stablehlo.add
// ROUNDING:       stablehlo.broadcast_in_dim
// ROUNDING:       stablehlo.add
// ROUNDING:       return
func.func @negative_merge_distant_terms_rounding(%arg0: tensor<3x2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<3x2xf32>
  %2 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %3 = stablehlo.add %1, %2 : tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_merge_distant_terms_other_axis(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.add
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_merge_distant_terms_other_axis(%arg0: tensor<2x2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<2xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<2x2xf32>
  %2 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<2xf32>) -> tensor<2x2xf32>
  %3 = stablehlo.add %1, %2 : tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_merge_distant_terms_shared_sum(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.add
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_merge_distant_terms_shared_sum(%arg0: tensor<3x2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<3x2xf32>
  %2 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %3 = stablehlo.add %1, %2 : tensor<3x2xf32>
  return %3, %1 : tensor<3x2xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_merge_distant_terms_shared_broadcasts(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.add
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.add
// CHECK:       return
func.func @negative_merge_distant_terms_shared_broadcasts(%arg0: tensor<3x2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> (tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<3x2xf32>
  %2 = stablehlo.broadcast_in_dim %arg2, dims = [1] : (tensor<2xf32>) -> tensor<3x2xf32>
  %3 = stablehlo.add %1, %2 : tensor<3x2xf32>
  return %3, %0, %2 : tensor<3x2xf32>, tensor<3x2xf32>, tensor<3x2xf32>
}
