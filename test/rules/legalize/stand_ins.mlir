// RUN: opt-tool --simplify --backend=coreml --fast-math --only=stand-ins %s | FileCheck %s
// XLA, which runs the originals, multiplies a batch norm out and so loses digits that `rounding` would compare.

// CHECK-LABEL: func.func @if_to_case(
// CHECK:         stablehlo.case
// CHECK:         stablehlo.return %arg1
// CHECK:         stablehlo.negate
func.func @if_to_case(%p: tensor<i1>, %x: tensor<3xf32>) -> tensor<3xf32> {
  %r = "stablehlo.if"(%p) ({
    %n = stablehlo.negate %x : tensor<3xf32>
    stablehlo.return %n : tensor<3xf32>
  }, {
    stablehlo.return %x : tensor<3xf32>
  }) : (tensor<i1>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @drop_barrier(
// CHECK:         return %arg0
func.func @drop_barrier(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = stablehlo.optimization_barrier %x : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @expand_batch_norm(
// CHECK:         stablehlo.sqrt
// CHECK-NOT:     batch_norm_inference
func.func @expand_batch_norm(%x: tensor<2x3xf32>, %g: tensor<3xf32>, %o: tensor<3xf32>, %m: tensor<3xf32>, %v: tensor<3xf32>) -> tensor<2x3xf32> {
  %r = "stablehlo.batch_norm_inference"(%x, %g, %o, %m, %v) {epsilon = 0.125 : f32, feature_index = 1 : i64} : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @expand_batch_norm_training(
// CHECK:         across dimensions = [0, 2]
// CHECK:         stablehlo.sqrt
// CHECK-NOT:     stablehlo.batch_norm
func.func @expand_batch_norm_training(%x: tensor<2x3x4xf32>, %g: tensor<3xf32>, %o: tensor<3xf32>) -> (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>) {
  %r:3 = "stablehlo.batch_norm_training"(%x, %g, %o) {epsilon = 0.125 : f32, feature_index = 1 : i64} : (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>)
  return %r#0, %r#1, %r#2 : tensor<2x3x4xf32>, tensor<3xf32>, tensor<3xf32>
}
