// RUN: opt-tool --simplify --only=pad %s | FileCheck %s

// CHECK-LABEL: func.func @pad_identity(
// CHECK:         return %arg0
func.func @pad_identity(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_pad_identity_interior(
// CHECK:         stablehlo.pad
func.func @negative_pad_identity_interior(%arg0: tensor<2xf32>) -> tensor<3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0], high = [0], interior = [1] : (tensor<2xf32>, tensor<f32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @pad_of_empty(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = []
// CHECK:         return %[[V0]]
func.func @pad_of_empty(%arg0: tensor<2x0xf32>, %arg1: tensor<f32>) -> tensor<3x3xf32> {
  %0 = stablehlo.pad %arg0, %arg1, low = [1, 1], high = [0, 2], interior = [0, 0] : (tensor<2x0xf32>, tensor<f32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @pad_negative_edge(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [1:4, 0:2]
// CHECK:         %[[V1:.+]] = stablehlo.pad %[[V0]], %arg1, low = [1, 1], high = [1, 0], interior = [1, 0]
// CHECK:         return %[[V1]]
func.func @pad_negative_edge(%arg0: tensor<4x3xf32>, %arg1: tensor<f32>) -> tensor<7x3xf32> {
  %0 = stablehlo.pad %arg0, %arg1, low = [-1, 1], high = [1, -1], interior = [1, 0] : (tensor<4x3xf32>, tensor<f32>) -> tensor<7x3xf32>
  return %0 : tensor<7x3xf32>
}

// CHECK-LABEL: func.func @pad_negative_edge_only(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [1:3]
// CHECK:         return %[[V0]]
func.func @pad_negative_edge_only(%arg0: tensor<4xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [-1], high = [-1], interior = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @pad_interior_of_unit_axis(
// CHECK:         %[[V0:.+]] = stablehlo.pad %arg0, %{{[a-z_0-9]+}}, low = [1, 0], high = [0, 0], interior = [0, 1]
// CHECK:         return %[[V0]]
func.func @pad_interior_of_unit_axis(%arg0: tensor<1x2xf32>) -> tensor<2x3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1, 0], high = [0, 0], interior = [2, 1] : (tensor<1x2xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @pad_of_pad(
// CHECK:         %[[V0:.+]] = stablehlo.pad %arg0, %arg1, low = [4], high = [1], interior = [3]
// CHECK:         return %[[V0]]
func.func @pad_of_pad(%arg0: tensor<2xf32>, %arg1: tensor<f32>) -> tensor<10xf32> {
  %0 = stablehlo.pad %arg0, %arg1, low = [1], high = [0], interior = [1] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = stablehlo.pad %0, %arg1, low = [2], high = [1], interior = [1] : (tensor<4xf32>, tensor<f32>) -> tensor<10xf32>
  return %1 : tensor<10xf32>
}

// CHECK-LABEL: func.func @negative_pad_of_pad_other_fill(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.pad
func.func @negative_pad_of_pad_other_fill(%arg0: tensor<2xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<3xf32>
  %cst_0 = stablehlo.constant dense<-0.000000e+00> : tensor<f32>
  %1 = stablehlo.pad %0, %cst_0, low = [0], high = [1], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @pad_with_own_value(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg0, dims = []
// CHECK:         return %[[V0]]
func.func @pad_with_own_value(%arg0: tensor<f32>) -> tensor<4xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<f32>) -> tensor<2xf32>
  %1 = stablehlo.pad %0, %arg0, low = [1], high = [1], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_pad_with_own_value_other_fill(
// CHECK:         stablehlo.pad
func.func @negative_pad_with_own_value_other_fill() -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<2xf32>
  %cst_0 = stablehlo.constant dense<-0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %cst, %cst_0, low = [1], high = [1], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @slice_of_pad_in_gaps(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %arg1, dims = []
// CHECK:         return %[[V0]]
func.func @slice_of_pad_in_gaps(%arg0: tensor<3xf32>, %arg1: tensor<f32>) -> tensor<2xf32> {
  %0 = stablehlo.pad %arg0, %arg1, low = [0], high = [0], interior = [1] : (tensor<3xf32>, tensor<f32>) -> tensor<5xf32>
  %1 = stablehlo.slice %0 [1:5:2] : (tensor<5xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @slice_of_pad_in_operand(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [1:3]
// CHECK:         return %[[V0]]
func.func @slice_of_pad_in_operand(%arg0: tensor<3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [1], interior = [1] : (tensor<3xf32>, tensor<f32>) -> tensor<7xf32>
  %1 = stablehlo.slice %0 [3:7:2] : (tensor<7xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @slice_of_pad_across(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [0:3]
// CHECK:         %[[V1:.+]] = stablehlo.pad %[[V0]], %arg1, low = [1], high = [0], interior = [0]
// CHECK:         return %[[V1]]
func.func @slice_of_pad_across(%arg0: tensor<4xf32>, %arg1: tensor<f32>) -> tensor<4xf32> {
  %0 = stablehlo.pad %arg0, %arg1, low = [2], high = [2], interior = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = stablehlo.slice %0 [1:5] : (tensor<8xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_pad_shared(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.slice
func.func @negative_slice_of_pad_shared(%arg0: tensor<4xf32>) -> (tensor<8xf32>, tensor<4xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [2], high = [2], interior = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<8xf32>
  %1 = stablehlo.slice %0 [1:5] : (tensor<8xf32>) -> tensor<4xf32>
  return %0, %1 : tensor<8xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @concatenate_to_pad(
// CHECK:         %[[V0:.+]] = stablehlo.pad %arg1, %arg0, low = [0, 1], high = [0, 3], interior = [0, 0]
// CHECK:         return %[[V0]]
func.func @concatenate_to_pad(%arg0: tensor<f32>, %arg1: tensor<2x2xf32>) -> tensor<2x6xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<f32>) -> tensor<2x1xf32>
  %1 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<f32>) -> tensor<2x3xf32>
  %2 = stablehlo.concatenate %0, %arg1, %1, dim = 1 : (tensor<2x1xf32>, tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  return %2 : tensor<2x6xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_to_pad_other_fills(
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_to_pad_other_fills(%arg0: tensor<2xf32>) -> tensor<6xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<2xf32>
  %cst_0 = stablehlo.constant dense<-0.000000e+00> : tensor<2xf32>
  %0 = stablehlo.concatenate %cst, %arg0, %cst_0, dim = 0 : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_to_pad_two_values(
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_to_pad_two_values(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<6xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<2xf32>
  %0 = stablehlo.concatenate %cst, %arg0, %arg1, dim = 0 : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func.func @concatenate_of_pad(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %{{[a-z_0-9]+}}, dims = []
// CHECK:         %[[V1:.+]] = stablehlo.broadcast_in_dim %{{[a-z_0-9]+}}, dims = []
// CHECK:         %[[V2:.+]] = stablehlo.concatenate %[[V0]], %arg0, %[[V1]], %arg1, dim = 0
// CHECK:         return %[[V2]]
func.func @concatenate_of_pad(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<7xf32> {
  %cst = stablehlo.constant dense<5.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [2], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<5xf32>
  %1 = stablehlo.concatenate %0, %arg1, dim = 0 : (tensor<5xf32>, tensor<2xf32>) -> tensor<7xf32>
  return %1 : tensor<7xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_pad_other_axis(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_pad_other_axis(%arg0: tensor<2x1xf32>, %arg1: tensor<2x2xf32>) -> tensor<4x2xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0, 1], high = [0, 0], interior = [0, 0] : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x2xf32>
  %1 = stablehlo.concatenate %0, %arg1, dim = 0 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_pad_interior(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_pad_interior(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<5xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0], high = [0], interior = [1] : (tensor<2xf32>, tensor<f32>) -> tensor<3xf32>
  %1 = stablehlo.concatenate %0, %arg1, dim = 0 : (tensor<3xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_pad_run_time_fill(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_pad_run_time_fill(%arg0: tensor<2xf32>, %arg1: tensor<f32>, %arg2: tensor<2xf32>) -> tensor<7xf32> {
  %0 = stablehlo.pad %arg0, %arg1, low = [1], high = [2], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<5xf32>
  %1 = stablehlo.concatenate %0, %arg2, dim = 0 : (tensor<5xf32>, tensor<2xf32>) -> tensor<7xf32>
  return %1 : tensor<7xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_of_pad_shared(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.concatenate
func.func @negative_concatenate_of_pad_shared(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> (tensor<3xf32>, tensor<5xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<3xf32>
  %1 = stablehlo.concatenate %0, %arg1, dim = 0 : (tensor<3xf32>, tensor<2xf32>) -> tensor<5xf32>
  return %0, %1 : tensor<3xf32>, tensor<5xf32>
}

// CHECK-LABEL: func.func @pad_of_concatenate(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %{{[a-z_0-9]+}}, dims = []
// CHECK:         %[[V1:.+]] = stablehlo.concatenate %[[V0]], %arg0, %arg1, dim = 0
// CHECK:         return %[[V1]]
func.func @pad_of_concatenate(%arg0: tensor<2xf32>, %arg1: tensor<1xf32>) -> tensor<5xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %cst = stablehlo.constant dense<5.000000e+00> : tensor<f32>
  %1 = stablehlo.pad %0, %cst, low = [2], high = [0], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_pad_of_concatenate_other_axis(
// CHECK:         stablehlo.concatenate
// CHECK:         stablehlo.pad
func.func @negative_pad_of_concatenate_other_axis(%arg0: tensor<2x1xf32>, %arg1: tensor<1x1xf32>) -> tensor<3x2xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<2x1xf32>, tensor<1x1xf32>) -> tensor<3x1xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.pad %0, %cst, low = [0, 1], high = [0, 0], interior = [0, 0] : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_pad_of_concatenate_shared(
// CHECK:         stablehlo.concatenate
// CHECK:         stablehlo.pad
func.func @negative_pad_of_concatenate_shared(%arg0: tensor<2xf32>, %arg1: tensor<1xf32>) -> (tensor<3xf32>, tensor<5xf32>) {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<2xf32>, tensor<1xf32>) -> tensor<3xf32>
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.pad %0, %cst, low = [2], high = [0], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<5xf32>
  return %0, %1 : tensor<3xf32>, tensor<5xf32>
}
