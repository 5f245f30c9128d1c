// RUN: opt-tool --simplify --only=split-summed-axis %s | FileCheck %s

// CHECK-LABEL: func.func @split_summed_axis(
// CHECK-NEXT:  %[[W:.+]] = stablehlo.reshape %arg1
// CHECK-NEXT:  dot_general %arg0, %[[W]], contracting_dims = [0, 2] x [0, 1]
// CHECK-NEXT:  return
func.func @split_summed_axis(%x: tensor<2x3x2xf32>, %w: tensor<4x5xf32>) -> tensor<3x5xf32> {
  %t = stablehlo.transpose %x, dims = [1, 0, 2] : (tensor<2x3x2xf32>) -> tensor<3x2x2xf32>
  %m = stablehlo.reshape %t : (tensor<3x2x2xf32>) -> tensor<3x4xf32>
  %r = stablehlo.dot_general %m, %w, contracting_dims = [1] x [0] : (tensor<3x4xf32>, tensor<4x5xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK-LABEL: func.func @split_summed_axis_on_the_right(
// CHECK-NEXT:  reshape %arg1
// CHECK-NEXT:  %arg0, batching_dims = [1] x [1], contracting_dims = [2, 3] x [2, 0]
func.func @split_summed_axis_on_the_right(%x: tensor<2x3x2xf32>, %w: tensor<5x3x4xf32>) -> tensor<3x5xf32> {
  %t = stablehlo.transpose %x, dims = [1, 2, 0] : (tensor<2x3x2xf32>) -> tensor<3x2x2xf32>
  %m = stablehlo.reshape %t : (tensor<3x2x2xf32>) -> tensor<3x4xf32>
  %r = stablehlo.dot_general %w, %m, batching_dims = [1] x [0], contracting_dims = [2] x [1] : (tensor<5x3x4xf32>, tensor<3x4xf32>) -> tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

// CHECK-LABEL: func.func @negative_split_summed_axis_shared(
// CHECK-NEXT:  transpose
// CHECK-NEXT:  reshape
// CHECK-NEXT:  dot_general
func.func @negative_split_summed_axis_shared(
    %x: tensor<2x3x2xf32>, %w: tensor<4x5xf32>
) -> (tensor<3x5xf32>, tensor<3x2x2xf32>) {
  %t = stablehlo.transpose %x, dims = [1, 0, 2] : (tensor<2x3x2xf32>) -> tensor<3x2x2xf32>
  %m = stablehlo.reshape %t : (tensor<3x2x2xf32>) -> tensor<3x4xf32>
  %r = stablehlo.dot_general %m, %w, contracting_dims = [1] x [0] : (tensor<3x4xf32>, tensor<4x5xf32>) -> tensor<3x5xf32>
  return %r, %t : tensor<3x5xf32>, tensor<3x2x2xf32>
}

// CHECK-LABEL: func.func @negative_split_summed_axis_merges_free_axes(
// CHECK-NEXT:  transpose
// CHECK-NEXT:  reshape
// CHECK-NEXT:  dot_general
func.func @negative_split_summed_axis_merges_free_axes(%x: tensor<2x3x2xf32>, %w: tensor<3x5xf32>) -> tensor<4x5xf32> {
  %t = stablehlo.transpose %x, dims = [1, 0, 2] : (tensor<2x3x2xf32>) -> tensor<3x2x2xf32>
  %m = stablehlo.reshape %t : (tensor<3x2x2xf32>) -> tensor<3x4xf32>
  %r = stablehlo.dot_general %m, %w, contracting_dims = [0] x [0] : (tensor<3x4xf32>, tensor<3x5xf32>) -> tensor<4x5xf32>
  return %r : tensor<4x5xf32>
}

// CHECK-LABEL: func.func @negative_split_summed_axis_reorders_free_axes(
// CHECK-NEXT:  transpose
// CHECK-NEXT:  reshape
// CHECK-NEXT:  dot_general
func.func @negative_split_summed_axis_reorders_free_axes(
    %x: tensor<3x3x2x2xf32>, %w: tensor<4x5xf32>
) -> tensor<3x3x5xf32> {
  %t = stablehlo.transpose %x, dims = [1, 0, 2, 3] : (tensor<3x3x2x2xf32>) -> tensor<3x3x2x2xf32>
  %m = stablehlo.reshape %t : (tensor<3x3x2x2xf32>) -> tensor<3x3x4xf32>
  %r = stablehlo.dot_general %m, %w, contracting_dims = [2] x [0] : (tensor<3x3x4xf32>, tensor<4x5xf32>) -> tensor<3x3x5xf32>
  return %r : tensor<3x3x5xf32>
}
