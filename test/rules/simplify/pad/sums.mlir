// RUN: opt-tool --simplify --only=pad %s | FileCheck %s
// RUN: opt-tool --simplify --only=pad --numerics=exact %s | FileCheck %s --check-prefix=EXACT

// CHECK-LABEL: func.func @sum_of_pads(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %{{[a-z_0-9]+}}, dims = []
// CHECK:         %[[V1:.+]] = stablehlo.concatenate %arg2, %arg3, %[[V0]], %arg0, dim = 0
// CHECK:         %[[V2:.+]] = stablehlo.add %arg1, %[[V1]]
// CHECK:         return %[[V2]]
func.func @sum_of_pads(%arg0: tensor<2xf32>, %arg1: tensor<6xf32>, %arg2: tensor<1xf32>, %arg3: tensor<2xf32>) -> tensor<6xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [4], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<6xf32>
  %1 = stablehlo.add %0, %arg1 : tensor<6xf32>
  %2 = stablehlo.pad %arg2, %cst, low = [0], high = [5], interior = [0] : (tensor<1xf32>, tensor<f32>) -> tensor<6xf32>
  %3 = stablehlo.add %1, %2 : tensor<6xf32>
  %4 = stablehlo.pad %arg3, %cst, low = [1], high = [3], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<6xf32>
  %5 = stablehlo.add %3, %4 : tensor<6xf32>
  return %5 : tensor<6xf32>
}

// CHECK-LABEL: func.func @sum_of_pads_coincide(
// CHECK:         %[[V0:.+]] = stablehlo.add %arg0, %arg1
// CHECK:         %[[V1:.+]] = stablehlo.pad %[[V0]], %{{[a-z_0-9]+}}, low = [1, 0], high = [0, 1], interior = [0, 0]
// CHECK:         return %[[V1]]
func.func @sum_of_pads_coincide(%arg0: tensor<2x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<3x3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1, 0], high = [0, 1], interior = [0, 0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<3x3xf32>
  %1 = stablehlo.pad %arg1, %cst, low = [1, 0], high = [0, 1], interior = [0, 0] : (tensor<2x2xf32>, tensor<f32>) -> tensor<3x3xf32>
  %2 = stablehlo.add %0, %1 : tensor<3x3xf32>
  return %2 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @sum_of_pads_interleave(
// CHECK:         %[[V0:.+]] = stablehlo.concatenate %arg1, %arg0, dim = 1
// CHECK:         %[[V1:.+]] = stablehlo.reshape %[[V0]] : {{.+}} -> tensor<4x3xf32>
// CHECK:         return %[[V1]]
func.func @sum_of_pads_interleave(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<4x3xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1, 0], high = [0, 0], interior = [1, 0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %1 = stablehlo.pad %arg1, %cst, low = [0, 0], high = [1, 0], interior = [1, 0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %2 = stablehlo.add %0, %1 : tensor<4x3xf32>
  return %2 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_pads_interleave_last_axis(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.add
func.func @negative_sum_of_pads_interleave_last_axis(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [0], interior = [1] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = stablehlo.pad %arg1, %cst, low = [0], high = [1], interior = [1] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.add %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_pads_overlap(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.add
func.func @negative_sum_of_pads_overlap(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1], high = [0], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = stablehlo.pad %arg1, %cst, low = [0], high = [1], interior = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.add %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_pads_diagonal(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.add
func.func @negative_sum_of_pads_diagonal(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xf32>) -> tensor<2x2xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1, 1], high = [0, 0], interior = [0, 0] : (tensor<1x1xf32>, tensor<f32>) -> tensor<2x2xf32>
  %1 = stablehlo.pad %arg1, %cst, low = [0, 0], high = [1, 1], interior = [0, 0] : (tensor<1x1xf32>, tensor<f32>) -> tensor<2x2xf32>
  %2 = stablehlo.add %0, %1 : tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_pads_ones(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.add
func.func @negative_sum_of_pads_ones(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [2], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %1 = stablehlo.pad %arg1, %cst_0, low = [0], high = [2], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.add %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_sum_of_pads_shared(
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.pad
// CHECK:         stablehlo.add
func.func @negative_sum_of_pads_shared(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [2], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = stablehlo.pad %arg1, %cst, low = [0], high = [2], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.add %0, %1 : tensor<4xf32>
  return %0, %2 : tensor<4xf32>, tensor<4xf32>
}

// EXACT-LABEL: func.func @negative_sum_of_pads_exact(
// EXACT:         stablehlo.pad
// EXACT:         stablehlo.pad
// EXACT:         stablehlo.add
func.func @negative_sum_of_pads_exact(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [2], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  %1 = stablehlo.pad %arg1, %cst, low = [0], high = [2], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = stablehlo.add %0, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}
