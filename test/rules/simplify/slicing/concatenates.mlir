// RUN: opt-tool --simplify --only=slicing %s | FileCheck %s

// CHECK-LABEL: func.func @concatenate_drop_empty(
// CHECK:         %[[V0:.+]] = stablehlo.concatenate %arg1, %arg2, dim = 0
// CHECK:         return %[[V0]], %arg3
func.func @concatenate_drop_empty(%arg0: tensor<0xf32>, %arg1: tensor<2xf32>, %arg2: tensor<3xf32>, %arg3: tensor<2xf32>) -> (tensor<5xf32>, tensor<2xf32>) {
  %0 = stablehlo.concatenate %arg0, %arg1, %arg2, dim = 0 : (tensor<0xf32>, tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %1 = stablehlo.concatenate %arg3, dim = 0 : (tensor<2xf32>) -> tensor<2xf32>
  return %0, %1 : tensor<5xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @concatenate_of_concatenate(
// CHECK:         %[[V0:.+]] = stablehlo.concatenate %arg0, %arg1, %arg2, %arg3, dim = 0
// CHECK:         return %[[V0]]
func.func @concatenate_of_concatenate(%arg0: tensor<2xf32>, %arg1: tensor<1xf32>, %arg2: tensor<2xf32>, %arg3: tensor<3xf32>) -> tensor<8xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %1 = stablehlo.concatenate %0, %arg2, dim = 0 : (tensor<3xf32>, tensor<2xf32>) -> tensor<5xf32>
  %2 = stablehlo.concatenate %1, %arg3, dim = 0 : (tensor<5xf32>, tensor<3xf32>) -> tensor<8xf32>
  return %2 : tensor<8xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_concatenate_other_axis(
// CHECK:         stablehlo.concatenate
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_concatenate_other_axis(%arg0: tensor<2x1xf32>, %arg1: tensor<2x1xf32>, %arg2: tensor<1x2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  %1 = stablehlo.concatenate %0, %arg2, dim = 0 : (tensor<2x2xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_concatenate_shared(
// CHECK:         stablehlo.concatenate
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_concatenate_shared(%arg0: tensor<2xf32>, %arg1: tensor<1xf32>, %arg2: tensor<2xf32>) -> (tensor<3xf32>, tensor<5xf32>) {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %1 = stablehlo.concatenate %0, %arg2, dim = 0 : (tensor<3xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %0, %1 : tensor<3xf32>, tensor<5xf32>
}

// CHECK-LABEL: func.func @concatenate_of_slices(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [0:7:2]
// CHECK:         %[[V1:.+]] = stablehlo.concatenate %[[V0]], %arg1, dim = 0
// CHECK:         return %[[V1]]
func.func @concatenate_of_slices(%arg0: tensor<8xf32>, %arg1: tensor<2xf32>) -> tensor<6xf32> {
  %0 = stablehlo.slice %arg0 [0:1] : (tensor<8xf32>) -> tensor<1xf32>
  %1 = stablehlo.slice %arg0 [2:7:2] : (tensor<8xf32>) -> tensor<3xf32>
  %2 = stablehlo.concatenate %0, %1, %arg1, dim = 0 : (tensor<1xf32>, tensor<3xf32>, tensor<2xf32>) -> tensor<6xf32>
  return %2 : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_slices_gap(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_slices_gap(%arg0: tensor<8xf32>) -> tensor<5xf32> {
  %0 = stablehlo.slice %arg0 [0:2] : (tensor<8xf32>) -> tensor<2xf32>
  %1 = stablehlo.slice %arg0 [3:6] : (tensor<8xf32>) -> tensor<3xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %2 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_slices_other_rows(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_slices_other_rows(%arg0: tensor<2x6xf32>) -> tensor<1x5xf32> {
  %0 = stablehlo.slice %arg0 [0:1, 0:2] : (tensor<2x6xf32>) -> tensor<1x2xf32>
  %1 = stablehlo.slice %arg0 [1:2, 2:5] : (tensor<2x6xf32>) -> tensor<1x3xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 1 : (tensor<1x2xf32>, tensor<1x3xf32>) -> tensor<1x5xf32>
  return %2 : tensor<1x5xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_slices_other_value(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_slices_other_value(%arg0: tensor<6xf32>, %arg1: tensor<6xf32>) -> tensor<4xf32> {
  %0 = stablehlo.slice %arg0 [0:2] : (tensor<6xf32>) -> tensor<2xf32>
  %1 = stablehlo.slice %arg1 [2:4] : (tensor<6xf32>) -> tensor<2xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_slices_shared(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_slices_shared(%arg0: tensor<6xf32>, %arg1: tensor<1xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<5xf32>) {
  %0 = stablehlo.slice %arg0 [0:2] : (tensor<6xf32>) -> tensor<2xf32>
  %1 = stablehlo.slice %arg0 [2:4] : (tensor<6xf32>) -> tensor<2xf32>
  %2 = stablehlo.concatenate %0, %1, %arg1, dim = 0 : (tensor<2xf32>, tensor<2xf32>, tensor<1xf32>) -> tensor<5xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<2xf32>, tensor<5xf32>
}

// CHECK-LABEL: func.func @concatenate_of_repeats(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [0, 1]
// CHECK:         return %[[V0]]
func.func @concatenate_of_repeats(%arg0: tensor<2x1xf32>) -> tensor<2x3xf32> {
  %0 = stablehlo.concatenate %arg0, %arg0, %arg0, dim = 1 : (tensor<2x1xf32>, tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @concatenate_of_repeats_broadcasts(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [1]
// CHECK:         return %[[V0]]
func.func @concatenate_of_repeats_broadcasts(%arg0: tensor<3xf32>) -> tensor<5x3xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<3xf32>) -> tensor<3x3xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<2x3xf32>, tensor<3x3xf32>) -> tensor<5x3xf32>
  return %2 : tensor<5x3xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_repeats_long_axis(
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_repeats_long_axis(%arg0: tensor<2x1xf32>) -> tensor<4x1xf32> {
  %0 = stablehlo.concatenate %arg0, %arg0, dim = 0 : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<4x1xf32>
  return %0 : tensor<4x1xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_repeats_differ(
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_repeats_differ(%arg0: tensor<2x1xf32>, %arg1: tensor<2x1xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @concatenate_of_reshapes(
// CHECK:         %[[V0:.+]] = stablehlo.concatenate %arg0, %arg1, dim = 1
// CHECK:         %[[V1:.+]] = stablehlo.reshape %[[V0]] : {{.+}} -> tensor<2x3x3xf32>
// CHECK:         return %[[V1]]
func.func @concatenate_of_reshapes(%arg0: tensor<2x3xf32>, %arg1: tensor<2x6xf32>) -> tensor<2x3x3xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<2x1x3xf32>
  %1 = stablehlo.reshape %arg1 : (tensor<2x6xf32>) -> tensor<2x2x3xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 1 : (tensor<2x1x3xf32>, tensor<2x2x3xf32>) -> tensor<2x3x3xf32>
  return %2 : tensor<2x3x3xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_reshapes_no_axis(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_reshapes_no_axis(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2xf32>) -> tensor<2x1xf32>
  %1 = stablehlo.reshape %arg1 : (tensor<2xf32>) -> tensor<2x1xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 1 : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_reshapes_shared(
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.reshape
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_reshapes_shared(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> (tensor<1x2xf32>, tensor<2x2xf32>) {
  %0 = stablehlo.reshape %arg0 : (tensor<2xf32>) -> tensor<1x2xf32>
  %1 = stablehlo.reshape %arg1 : (tensor<2xf32>) -> tensor<1x2xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<2x2xf32>
  return %0, %2 : tensor<1x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @concatenate_rearranges(
// CHECK:         %[[V0:.+]] = stablehlo.reshape %arg0 : {{.+}} -> tensor<2x2x3xf32>
// CHECK:         %[[V1:.+]] = stablehlo.transpose %[[V0]], dims = [0, 2, 1]
// CHECK:         return %[[V1]]
func.func @concatenate_rearranges(%arg0: tensor<2x6xf32>) -> tensor<2x3x2xf32> {
  %0 = stablehlo.slice %arg0 [0:2, 0:3] : (tensor<2x6xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x3xf32>) -> tensor<2x3x1xf32>
  %2 = stablehlo.slice %arg0 [0:2, 3:6] : (tensor<2x6xf32>) -> tensor<2x3xf32>
  %3 = stablehlo.reshape %2 : (tensor<2x3xf32>) -> tensor<2x3x1xf32>
  %4 = stablehlo.concatenate %1, %3, dim = 2 : (tensor<2x3x1xf32>, tensor<2x3x1xf32>) -> tensor<2x3x2xf32>
  return %4 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @concatenate_rearranges_reverses(
// CHECK:         %[[V0:.+]] = stablehlo.reverse %arg0, dims = [0]
// CHECK:         return %[[V0]]
func.func @concatenate_rearranges_reverses(%arg0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.slice %arg0 [2:3, 0:2] : (tensor<3x2xf32>) -> tensor<1x2xf32>
  %1 = stablehlo.slice %arg0 [1:2, 0:2] : (tensor<3x2xf32>) -> tensor<1x2xf32>
  %2 = stablehlo.slice %arg0 [0:1, 0:2] : (tensor<3x2xf32>) -> tensor<1x2xf32>
  %3 = stablehlo.concatenate %0, %1, %2, dim = 0 : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_rearranges_uneven(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_rearranges_uneven(%arg0: tensor<4x2xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.slice %arg0 [3:4, 0:2] : (tensor<4x2xf32>) -> tensor<1x2xf32>
  %1 = stablehlo.slice %arg0 [1:2, 0:2] : (tensor<4x2xf32>) -> tensor<1x2xf32>
  %2 = stablehlo.slice %arg0 [0:1, 0:2] : (tensor<4x2xf32>) -> tensor<1x2xf32>
  %3 = stablehlo.concatenate %0, %1, %2, dim = 0 : (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<3x2xf32>
  return %3 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_rearranges_no_gain(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_rearranges_no_gain(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.slice %arg0 [2:4] : (tensor<4xf32>) -> tensor<2xf32>
  %1 = stablehlo.slice %arg0 [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @concatenate_of_elementwise(
// CHECK:         %[[V0:.+]] = stablehlo.concatenate %arg0, %arg1, dim = 0
// CHECK:         %[[V1:.+]] = stablehlo.multiply %[[V0]], %{{[a-z_0-9]+}}
// CHECK:         %[[V2:.+]] = stablehlo.concatenate %arg2, %arg3, dim = 0
// CHECK:         %[[V3:.+]] = stablehlo.negate %[[V2]]
// CHECK:         return %[[V1]], %[[V3]]
func.func @concatenate_of_elementwise(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>, %arg2: tensor<2xf32>, %arg3: tensor<1xf32>) -> (tensor<5xf32>, tensor<3xf32>) {
  %cst = stablehlo.constant dense<3.000000e+00> : tensor<2xf32>
  %0 = stablehlo.multiply %arg0, %cst : tensor<2xf32>
  %cst_0 = stablehlo.constant dense<3.000000e+00> : tensor<3xf32>
  %1 = stablehlo.multiply %arg1, %cst_0 : tensor<3xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  %3 = stablehlo.negate %arg2 : tensor<2xf32>
  %4 = stablehlo.negate %arg3 : tensor<1xf32>
  %5 = stablehlo.concatenate %3, %4, dim = 0 : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  return %2, %5 : tensor<5xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_elementwise_other_op(
// CHECK:         stablehlo.multiply
// CHECK:         stablehlo.negate
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_elementwise_other_op(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) -> tensor<5xf32> {
  %cst = stablehlo.constant dense<3.000000e+00> : tensor<2xf32>
  %0 = stablehlo.multiply %arg0, %cst : tensor<2xf32>
  %1 = stablehlo.negate %arg1 : tensor<3xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %2 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_elementwise_zero_signs(
// CHECK:         stablehlo.multiply
// CHECK:         stablehlo.multiply
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_elementwise_zero_signs(%arg0: tensor<2xf32>, %arg1: tensor<3xf32>) -> tensor<5xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<2xf32>
  %0 = stablehlo.multiply %arg0, %cst : tensor<2xf32>
  %cst_0 = stablehlo.constant dense<-0.000000e+00> : tensor<3xf32>
  %1 = stablehlo.multiply %arg1, %cst_0 : tensor<3xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %2 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_elementwise_no_splat(
// CHECK:         stablehlo.multiply
// CHECK:         stablehlo.multiply
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_elementwise_no_splat(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>, %arg3: tensor<2xf32>) -> tensor<4xf32> {
  %0 = stablehlo.multiply %arg0, %arg1 : tensor<2xf32>
  %1 = stablehlo.multiply %arg2, %arg3 : tensor<2xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_elementwise_converts(
// CHECK:         stablehlo.convert
// CHECK:         stablehlo.convert
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_elementwise_converts(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<4xf16> {
  %0 = stablehlo.convert %arg0 : (tensor<2xf32>) -> tensor<2xf16>
  %1 = stablehlo.convert %arg1 : (tensor<2xf32>) -> tensor<2xf16>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<2xf16>, tensor<2xf16>) -> tensor<4xf16>
  return %2 : tensor<4xf16>
}

// CHECK-LABEL: func.func @negative_concatenate_of_elementwise_shared(
// CHECK:         stablehlo.negate
// CHECK:         stablehlo.negate
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_elementwise_shared(%arg0: tensor<2xf32>, %arg1: tensor<1xf32>) -> (tensor<2xf32>, tensor<3xf32>) {
  %0 = stablehlo.negate %arg0 : tensor<2xf32>
  %1 = stablehlo.negate %arg1 : tensor<1xf32>
  %2 = stablehlo.concatenate %0, %1, dim = 0 : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  return %0, %2 : tensor<2xf32>, tensor<3xf32>
}
