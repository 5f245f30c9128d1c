// RUN: opt-tool --simplify --backend=%S/../slow_starts.toml --only=loops %s | FileCheck %s

// CHECK-LABEL: func.func @batch_joined_work(
// CHECK:         stablehlo.dot_general
// CHECK-NOT:     stablehlo.dot_general
func.func @batch_joined_work(%x: tensor<4x4xf32>, %w: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %x0 = stablehlo.slice %x [0:1, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %x1 = stablehlo.slice %x [1:2, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %x2 = stablehlo.slice %x [2:3, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %x3 = stablehlo.slice %x [3:4, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %p0 = stablehlo.dot_general %x0, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p1 = stablehlo.dot_general %x1, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p2 = stablehlo.dot_general %x2, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p3 = stablehlo.dot_general %x3, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %all = stablehlo.concatenate %p0, %p1, %p2, %p3, dim = 0 : (tensor<1x4xf32>, tensor<1x4xf32>, tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<4x4xf32>
  return %all : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @batch_combined_work(
// CHECK:         stablehlo.dot_general
// CHECK-NOT:     stablehlo.dot_general
// CHECK:         stablehlo.reduce
func.func @batch_combined_work(%x: tensor<4x4xf32>, %w: tensor<4x4xf32>) -> tensor<1x4xf32> {
  %x0 = stablehlo.slice %x [0:1, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %x1 = stablehlo.slice %x [1:2, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %x2 = stablehlo.slice %x [2:3, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %x3 = stablehlo.slice %x [3:4, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %p0 = stablehlo.dot_general %x0, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p1 = stablehlo.dot_general %x1, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p2 = stablehlo.dot_general %x2, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p3 = stablehlo.dot_general %x3, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %a = stablehlo.add %p0, %p1 : tensor<1x4xf32>
  %b = stablehlo.add %a, %p2 : tensor<1x4xf32>
  %c = stablehlo.add %b, %p3 : tensor<1x4xf32>
  return %c : tensor<1x4xf32>
}

// CHECK-LABEL: func.func @batch_shared_products(
// CHECK:         stablehlo.dot_general
// CHECK-NOT:     stablehlo.dot_general
func.func @batch_shared_products(%x: tensor<4x4xf32>, %w: tensor<4x4xf32>) -> tensor<1x4xf32> {
  %x0 = stablehlo.slice %x [0:1, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %x1 = stablehlo.slice %x [1:2, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %x2 = stablehlo.slice %x [2:3, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %x3 = stablehlo.slice %x [3:4, 0:4] : (tensor<4x4xf32>) -> tensor<1x4xf32>
  %p0 = stablehlo.dot_general %x0, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p1 = stablehlo.dot_general %x1, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p2 = stablehlo.dot_general %x2, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p3 = stablehlo.dot_general %x3, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %a = stablehlo.subtract %p0, %p1 : tensor<1x4xf32>
  %b = stablehlo.multiply %a, %p2 : tensor<1x4xf32>
  %c = stablehlo.subtract %b, %p3 : tensor<1x4xf32>
  return %c : tensor<1x4xf32>
}

// CHECK-LABEL: func.func @negative_each_waits_for_the_last(
// CHECK-COUNT-4: stablehlo.dot_general
func.func @negative_each_waits_for_the_last(%x: tensor<1x4xf32>, %w: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %p0 = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p1 = stablehlo.dot_general %p0, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p2 = stablehlo.dot_general %p1, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %p3 = stablehlo.dot_general %p2, %w, contracting_dims = [1] x [0] : (tensor<1x4xf32>, tensor<4x4xf32>) -> tensor<1x4xf32>
  %all = stablehlo.concatenate %p0, %p1, %p2, %p3, dim = 0 : (tensor<1x4xf32>, tensor<1x4xf32>, tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<4x4xf32>
  return %all : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @negative_separate_tensors_times_their_own_weights(
// CHECK-NOT:     stablehlo.concatenate
// CHECK-COUNT-4: stablehlo.dot_general
func.func @negative_separate_tensors_times_their_own_weights(%x0: tensor<1x2xf32>, %x1: tensor<1x2xf32>, %x2: tensor<1x2xf32>, %x3: tensor<1x2xf32>) -> tensor<1x1xf32> {
  %w0 = stablehlo.constant dense<[[1.0], [5.0]]> : tensor<2x1xf32>
  %p0 = stablehlo.dot_general %x0, %w0, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  %w1 = stablehlo.constant dense<[[2.0], [6.0]]> : tensor<2x1xf32>
  %p1 = stablehlo.dot_general %x1, %w1, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  %w2 = stablehlo.constant dense<[[3.0], [7.0]]> : tensor<2x1xf32>
  %p2 = stablehlo.dot_general %x2, %w2, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  %w3 = stablehlo.constant dense<[[4.0], [8.0]]> : tensor<2x1xf32>
  %p3 = stablehlo.dot_general %x3, %w3, contracting_dims = [1] x [0] : (tensor<1x2xf32>, tensor<2x1xf32>) -> tensor<1x1xf32>
  %a = stablehlo.add %p0, %p1 : tensor<1x1xf32>
  %b = stablehlo.add %a, %p2 : tensor<1x1xf32>
  %c = stablehlo.add %b, %p3 : tensor<1x1xf32>
  return %c : tensor<1x1xf32>
}
