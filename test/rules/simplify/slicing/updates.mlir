// RUN: opt-tool --simplify --only=slicing %s | FileCheck %s
// RUN: opt-tool --simplify --only=slicing --numerics=exact %s | FileCheck %s --check-prefix=EXACT

// CHECK-LABEL: func.func @update_all_or_nothing(
// CHECK:         return %arg1, %arg3
func.func @update_all_or_nothing(%arg0: tensor<3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<i32>, %arg3: tensor<3xf32>, %arg4: tensor<0xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2 : (tensor<3xf32>, tensor<3xf32>, tensor<i32>) -> tensor<3xf32>
  %1 = stablehlo.dynamic_update_slice %arg3, %arg4, %arg2 : (tensor<3xf32>, tensor<0xf32>, tensor<i32>) -> tensor<3xf32>
  return %0, %1 : tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_update_all_or_nothing_part(
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_update_all_or_nothing_part(%arg0: tensor<3xf32>, %arg1: tensor<2xf32>, %arg2: tensor<i32>) -> tensor<3xf32> {
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2 : (tensor<3xf32>, tensor<2xf32>, tensor<i32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @dynamic_slice_of_update(
// CHECK:         return %arg1
func.func @dynamic_slice_of_update(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<i32>) -> tensor<2xf32> {
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = stablehlo.dynamic_slice %0, %arg2, sizes = [2] : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_slice_of_update_other_start(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.dynamic_slice
func.func @negative_dynamic_slice_of_update_other_start(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<i32>, %arg3: tensor<i32>) -> tensor<2xf32> {
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = stablehlo.dynamic_slice %0, %arg3, sizes = [2] : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_slice_of_update_other_size(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.dynamic_slice
func.func @negative_dynamic_slice_of_update_other_size(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<i32>) -> tensor<1xf32> {
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = stablehlo.dynamic_slice %0, %arg2, sizes = [1] : (tensor<4xf32>, tensor<i32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

// CHECK-LABEL: func.func @update_with_itself(
// CHECK:         return %arg0, %arg0
func.func @update_with_itself(%arg0: tensor<4xf32>, %arg1: tensor<i32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.dynamic_slice %arg0, %arg1, sizes = [2] : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>
  %1 = stablehlo.dynamic_update_slice %arg0, %0, %arg1 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  %2 = stablehlo.slice %arg0 [2:4] : (tensor<4xf32>) -> tensor<2xf32>
  %c = stablehlo.constant dense<5> : tensor<i32>
  %3 = stablehlo.dynamic_update_slice %arg0, %2, %c : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %1, %3 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_update_with_itself_other_start(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_update_with_itself_other_start(%arg0: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.slice %arg0 [1:3] : (tensor<4xf32>) -> tensor<2xf32>
  %c = stablehlo.constant dense<2> : tensor<i32>
  %1 = stablehlo.dynamic_update_slice %arg0, %0, %c : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_update_with_itself_other_value(
// CHECK:         stablehlo.dynamic_slice
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_update_with_itself_other_value(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<i32>) -> tensor<4xf32> {
  %0 = stablehlo.dynamic_slice %arg1, %arg2, sizes = [2] : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>
  %1 = stablehlo.dynamic_update_slice %arg0, %0, %arg2 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @update_overwritten(
// CHECK:         %[[V0:.+]] = stablehlo.dynamic_update_slice %arg0, %arg3, %arg2, %{{[a-z_0-9]+}}
// CHECK:         return %[[V0]]
func.func @update_overwritten(%arg0: tensor<4x4xf32>, %arg1: tensor<2x1xf32>, %arg2: tensor<i32>, %arg3: tensor<2x2xf32>) -> tensor<4x4xf32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2, %c : (tensor<4x4xf32>, tensor<2x1xf32>, tensor<i32>, tensor<i32>) -> tensor<4x4xf32>
  %1 = stablehlo.dynamic_update_slice %0, %arg3, %arg2, %c : (tensor<4x4xf32>, tensor<2x2xf32>, tensor<i32>, tensor<i32>) -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @negative_update_overwritten_other_size(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_update_overwritten_other_size(%arg0: tensor<4xf32>, %arg1: tensor<1xf32>, %arg2: tensor<i32>, %arg3: tensor<2xf32>) -> tensor<4xf32> {
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2 : (tensor<4xf32>, tensor<1xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = stablehlo.dynamic_update_slice %0, %arg3, %arg2 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_update_overwritten_shared(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_update_overwritten_shared(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<i32>, %arg3: tensor<2xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = stablehlo.dynamic_update_slice %0, %arg3, %arg2 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @update_to_pad(
// CHECK:         %[[V0:.+]] = stablehlo.pad %arg1, %arg0, low = [1, 2], high = [1, 0], interior = [0, 0]
// CHECK:         return %[[V0]]
func.func @update_to_pad(%arg0: tensor<f32>, %arg1: tensor<1x2xf32>) -> tensor<3x4xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<f32>) -> tensor<3x4xf32>
  %c = stablehlo.constant dense<1> : tensor<i32>
  %c_0 = stablehlo.constant dense<9> : tensor<i32>
  %1 = stablehlo.dynamic_update_slice %0, %arg1, %c, %c_0 : (tensor<3x4xf32>, tensor<1x2xf32>, tensor<i32>, tensor<i32>) -> tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_update_to_pad_moving(
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_update_to_pad_moving(%arg0: tensor<2xf32>, %arg1: tensor<i32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
  %0 = stablehlo.dynamic_update_slice %cst, %arg0, %arg1 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_update_to_pad_varies(
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_update_to_pad_varies(%arg0: tensor<2xf32>) -> tensor<3xf32> {
  %cst = stablehlo.constant dense<[1.000000e+00, 2.000000e+00, 4.000000e+00]> : tensor<3xf32>
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %cst, %arg0, %c : (tensor<3xf32>, tensor<2xf32>, tensor<i32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @slice_of_update_inside(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg1 [1:3]
// CHECK:         return %[[V0]]
func.func @slice_of_update_inside(%arg0: tensor<6xf32>, %arg1: tensor<3xf32>) -> tensor<2xf32> {
  %c = stablehlo.constant dense<9> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %c : (tensor<6xf32>, tensor<3xf32>, tensor<i32>) -> tensor<6xf32>
  %1 = stablehlo.slice %0 [4:6] : (tensor<6xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @slice_of_update_outside(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [1:4:2, 0:3]
// CHECK:         return %[[V0]]
func.func @slice_of_update_outside(%arg0: tensor<4x3xf32>, %arg1: tensor<1x2xf32>, %arg2: tensor<i32>, %arg3: tensor<1x1xf32>) -> tensor<2x3xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %c, %arg2 : (tensor<4x3xf32>, tensor<1x2xf32>, tensor<i32>, tensor<i32>) -> tensor<4x3xf32>
  %c_0 = stablehlo.constant dense<2> : tensor<i32>
  %1 = stablehlo.dynamic_update_slice %0, %arg3, %c_0, %arg2 : (tensor<4x3xf32>, tensor<1x1xf32>, tensor<i32>, tensor<i32>) -> tensor<4x3xf32>
  %2 = stablehlo.slice %1 [1:4:2, 0:3] : (tensor<4x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_update_crosses(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.slice
func.func @negative_slice_of_update_crosses(%arg0: tensor<6xf32>, %arg1: tensor<3xf32>) -> tensor<3xf32> {
  %c = stablehlo.constant dense<2> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %c : (tensor<6xf32>, tensor<3xf32>, tensor<i32>) -> tensor<6xf32>
  %1 = stablehlo.slice %0 [1:4] : (tensor<6xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_update_moving(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.slice
func.func @negative_slice_of_update_moving(%arg0: tensor<6xf32>, %arg1: tensor<3xf32>, %arg2: tensor<i32>) -> tensor<1xf32> {
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %arg2 : (tensor<6xf32>, tensor<3xf32>, tensor<i32>) -> tensor<6xf32>
  %1 = stablehlo.slice %0 [0:1] : (tensor<6xf32>) -> tensor<1xf32>
  return %1 : tensor<1xf32>
}

// CHECK-LABEL: func.func @updates_to_concatenate(
// CHECK:         %[[V0:.+]] = stablehlo.concatenate %arg2, %arg3, %arg1, dim = 1
// CHECK:         return %[[V0]]
func.func @updates_to_concatenate(%arg0: tensor<2x4xf32>, %arg1: tensor<2x1xf32>, %arg2: tensor<2x2xf32>, %arg3: tensor<2x1xf32>) -> tensor<2x4xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<3> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %c, %c_0 : (tensor<2x4xf32>, tensor<2x1xf32>, tensor<i32>, tensor<i32>) -> tensor<2x4xf32>
  %1 = stablehlo.dynamic_update_slice %0, %arg2, %c, %c : (tensor<2x4xf32>, tensor<2x2xf32>, tensor<i32>, tensor<i32>) -> tensor<2x4xf32>
  %c_1 = stablehlo.constant dense<2> : tensor<i32>
  %2 = stablehlo.dynamic_update_slice %1, %arg3, %c, %c_1 : (tensor<2x4xf32>, tensor<2x1xf32>, tensor<i32>, tensor<i32>) -> tensor<2x4xf32>
  return %2 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @updates_to_concatenate_after_pad(
// CHECK:         %[[V0:.+]] = stablehlo.broadcast_in_dim %{{[a-z_0-9]+}}, dims = []
// CHECK:         %[[V1:.+]] = stablehlo.concatenate %arg0, %[[V0]], %arg1, dim = 0
// CHECK:         return %[[V1]]
func.func @updates_to_concatenate_after_pad(%arg0: tensor<2xf32>, %arg1: tensor<2xf32>) -> tensor<5xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<5xf32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %cst, %arg0, %c : (tensor<5xf32>, tensor<2xf32>, tensor<i32>) -> tensor<5xf32>
  %c_0 = stablehlo.constant dense<3> : tensor<i32>
  %1 = stablehlo.dynamic_update_slice %0, %arg1, %c_0 : (tensor<5xf32>, tensor<2xf32>, tensor<i32>) -> tensor<5xf32>
  return %1 : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_updates_to_concatenate_no_gain(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_updates_to_concatenate_no_gain(%arg0: tensor<6xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1xf32>) -> tensor<6xf32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %c : (tensor<6xf32>, tensor<1xf32>, tensor<i32>) -> tensor<6xf32>
  %c_0 = stablehlo.constant dense<3> : tensor<i32>
  %1 = stablehlo.dynamic_update_slice %0, %arg2, %c_0 : (tensor<6xf32>, tensor<1xf32>, tensor<i32>) -> tensor<6xf32>
  return %1 : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_updates_to_concatenate_overlap(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_updates_to_concatenate_overlap(%arg0: tensor<4xf32>, %arg1: tensor<3xf32>, %arg2: tensor<2xf32>) -> tensor<4xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %c : (tensor<4xf32>, tensor<3xf32>, tensor<i32>) -> tensor<4xf32>
  %c_0 = stablehlo.constant dense<2> : tensor<i32>
  %1 = stablehlo.dynamic_update_slice %0, %arg2, %c_0 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_updates_to_concatenate_two_axes(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_updates_to_concatenate_two_axes(%arg0: tensor<2x2xf32>, %arg1: tensor<1x1xf32>, %arg2: tensor<1x1xf32>) -> tensor<2x2xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %c, %c : (tensor<2x2xf32>, tensor<1x1xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  %c_0 = stablehlo.constant dense<1> : tensor<i32>
  %1 = stablehlo.dynamic_update_slice %0, %arg2, %c_0, %c_0 : (tensor<2x2xf32>, tensor<1x1xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_updates_to_concatenate_shared(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_updates_to_concatenate_shared(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_update_slice %arg0, %arg1, %c : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  %c_0 = stablehlo.constant dense<2> : tensor<i32>
  %1 = stablehlo.dynamic_update_slice %0, %arg2, %c_0 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @add_of_update_into_zeros(
// CHECK:         %[[V0:.+]] = stablehlo.dynamic_slice %arg2, %arg1, sizes = [2]
// CHECK:         %[[V1:.+]] = stablehlo.add %[[V0]], %arg0
// CHECK:         %[[V2:.+]] = stablehlo.dynamic_update_slice %arg2, %[[V1]], %arg1
// CHECK:         return %[[V2]]
func.func @add_of_update_into_zeros(%arg0: tensor<2xf32>, %arg1: tensor<i32>, %arg2: tensor<4xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
  %0 = stablehlo.dynamic_update_slice %cst, %arg0, %arg1 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = stablehlo.add %0, %arg2 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_add_of_update_into_zeros_ones(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.add
func.func @negative_add_of_update_into_zeros_ones(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<i32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<1.000000e+00> : tensor<4xf32>
  %0 = stablehlo.dynamic_update_slice %cst, %arg1, %arg2 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_add_of_update_into_zeros_shared(
// CHECK:         stablehlo.dynamic_update_slice
// CHECK:         stablehlo.add
func.func @negative_add_of_update_into_zeros_shared(%arg0: tensor<2xf32>, %arg1: tensor<i32>, %arg2: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
  %0 = stablehlo.dynamic_update_slice %cst, %arg0, %arg1 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = stablehlo.add %arg2, %0 : tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// EXACT-LABEL: func.func @negative_add_of_update_into_zeros_exact(
// EXACT:         stablehlo.dynamic_update_slice
// EXACT:         stablehlo.add
func.func @negative_add_of_update_into_zeros_exact(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<i32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.000000e+00> : tensor<4xf32>
  %0 = stablehlo.dynamic_update_slice %cst, %arg1, %arg2 : (tensor<4xf32>, tensor<2xf32>, tensor<i32>) -> tensor<4xf32>
  %1 = stablehlo.add %arg0, %0 : tensor<4xf32>
  return %1 : tensor<4xf32>
}
