// RUN: opt-tool --simplify --only=slicing %s | FileCheck %s

// CHECK-LABEL: func.func @dynamic_slice_to_slice(
// CHECK:         %[[V0:.+]] = stablehlo.slice %arg0 [2:4, 0:2, 0:2]
// CHECK:         return %[[V0]]
func.func @dynamic_slice_to_slice(%arg0: tensor<4x4x2xf32>, %arg1: tensor<i32>) -> tensor<2x2x2xf32> {
  %c = stablehlo.constant dense<7> : tensor<i32>
  %c_0 = stablehlo.constant dense<-1> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %c, %c_0, %arg1, sizes = [2, 2, 2] : (tensor<4x4x2xf32>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x2x2xf32>
  return %0 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_slice_to_slice_moving(
// CHECK:         stablehlo.dynamic_slice
func.func @negative_dynamic_slice_to_slice_moving(%arg0: tensor<4x4xf32>, %arg1: tensor<i32>) -> tensor<2x2xf32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %c, %arg1, sizes = [2, 2] : (tensor<4x4xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @start_of_whole_axis(
// CHECK:         %[[V0:.+]] = stablehlo.dynamic_slice %arg0, %arg1, %{{[a-z_0-9]+}}, sizes = [2, 2]
// CHECK:         %[[V1:.+]] = stablehlo.dynamic_update_slice %arg3, %arg4, %arg5, %{{[a-z_0-9]+}}
// CHECK:         return %[[V0]], %[[V1]]
func.func @start_of_whole_axis(%arg0: tensor<4x2xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>, %arg3: tensor<4x2xf32>, %arg4: tensor<1x2xf32>, %arg5: tensor<i32>, %arg6: tensor<i32>) -> (tensor<2x2xf32>, tensor<4x2xf32>) {
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %arg2, sizes = [2, 2] : (tensor<4x2xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  %1 = stablehlo.dynamic_update_slice %arg3, %arg4, %arg5, %arg6 : (tensor<4x2xf32>, tensor<1x2xf32>, tensor<i32>, tensor<i32>) -> tensor<4x2xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<4x2xf32>
}

// CHECK-LABEL: func.func @negative_start_of_whole_axis_partial(
// CHECK:         stablehlo.dynamic_slice
func.func @negative_start_of_whole_axis_partial(%arg0: tensor<4x3xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<2x2xf32> {
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %arg2, sizes = [2, 2] : (tensor<4x3xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @dynamic_slice_of_broadcast(
// CHECK:         %[[V0:.+]] = stablehlo.dynamic_slice %arg0, %arg2, sizes = [2]
// CHECK:         %[[V1:.+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [1]
// CHECK:         return %[[V1]]
func.func @dynamic_slice_of_broadcast(%arg0: tensor<4xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<2x2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<4xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.dynamic_slice %0, %arg1, %arg2, sizes = [2, 2] : (tensor<3x4xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_slice_of_broadcast_shared(
// CHECK:         stablehlo.broadcast_in_dim
// CHECK:         stablehlo.dynamic_slice
func.func @negative_dynamic_slice_of_broadcast_shared(%arg0: tensor<4xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> (tensor<3x4xf32>, tensor<2x2xf32>) {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [1] : (tensor<4xf32>) -> tensor<3x4xf32>
  %1 = stablehlo.dynamic_slice %0, %arg1, %arg2, sizes = [2, 2] : (tensor<3x4xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return %0, %1 : tensor<3x4xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @dynamic_slice_of_transpose(
// CHECK:         %[[V0:.+]] = stablehlo.dynamic_slice %arg0, %arg2, %arg1, sizes = [2, 3]
// CHECK:         %[[V1:.+]] = stablehlo.transpose %[[V0]], dims = [1, 0]
// CHECK:         return %[[V1]]
func.func @dynamic_slice_of_transpose(%arg0: tensor<3x4xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<3x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %1 = stablehlo.dynamic_slice %0, %arg1, %arg2, sizes = [3, 2] : (tensor<4x3xf32>, tensor<i32>, tensor<i32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_slice_of_transpose_shared(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.dynamic_slice
func.func @negative_dynamic_slice_of_transpose_shared(%arg0: tensor<3x4xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> (tensor<4x3xf32>, tensor<3x2xf32>) {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %1 = stablehlo.dynamic_slice %0, %arg1, %arg2, sizes = [3, 2] : (tensor<4x3xf32>, tensor<i32>, tensor<i32>) -> tensor<3x2xf32>
  return %0, %1 : tensor<4x3xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @start_of_clamp(
// CHECK:         %[[V0:.+]] = stablehlo.dynamic_slice %arg0, %arg1, sizes = [2]
// CHECK:         return %[[V0]]
func.func @start_of_clamp(%arg0: tensor<5xf32>, %arg1: tensor<i32>) -> tensor<2xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<3> : tensor<i32>
  %0 = stablehlo.clamp %c, %arg1, %c_0 : tensor<i32>
  %1 = stablehlo.dynamic_slice %arg0, %0, sizes = [2] : (tensor<5xf32>, tensor<i32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_start_of_clamp_low(
// CHECK:         stablehlo.clamp
// CHECK:         stablehlo.dynamic_slice
func.func @negative_start_of_clamp_low(%arg0: tensor<5xf32>, %arg1: tensor<i32>) -> tensor<2xf32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %c_0 = stablehlo.constant dense<3> : tensor<i32>
  %0 = stablehlo.clamp %c, %arg1, %c_0 : tensor<i32>
  %1 = stablehlo.dynamic_slice %arg0, %0, sizes = [2] : (tensor<5xf32>, tensor<i32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_start_of_clamp_high(
// CHECK:         stablehlo.clamp
// CHECK:         stablehlo.dynamic_slice
func.func @negative_start_of_clamp_high(%arg0: tensor<5xf32>, %arg1: tensor<i32>) -> tensor<2xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %c_0 = stablehlo.constant dense<2> : tensor<i32>
  %0 = stablehlo.clamp %c, %arg1, %c_0 : tensor<i32>
  %1 = stablehlo.dynamic_slice %arg0, %0, sizes = [2] : (tensor<5xf32>, tensor<i32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @slice_of_dynamic_slice(
// CHECK:         %[[V0:.+]] = stablehlo.dynamic_slice %arg0, %arg1, %{{[a-z_0-9]+}}, sizes = [2, 2]
// CHECK:         return %[[V0]]
func.func @slice_of_dynamic_slice(%arg0: tensor<4x5xf32>, %arg1: tensor<i32>) -> tensor<2x2xf32> {
  %c = stablehlo.constant dense<9> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, sizes = [2, 4] : (tensor<4x5xf32>, tensor<i32>, tensor<i32>) -> tensor<2x4xf32>
  %1 = stablehlo.slice %0 [0:2, 1:3] : (tensor<2x4xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_dynamic_slice_moving_axis(
// CHECK:         stablehlo.dynamic_slice
// CHECK:         stablehlo.slice
func.func @negative_slice_of_dynamic_slice_moving_axis(%arg0: tensor<4x5xf32>, %arg1: tensor<i32>) -> tensor<1x5xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, sizes = [2, 5] : (tensor<4x5xf32>, tensor<i32>, tensor<i32>) -> tensor<2x5xf32>
  %1 = stablehlo.slice %0 [1:2, 0:5] : (tensor<2x5xf32>) -> tensor<1x5xf32>
  return %1 : tensor<1x5xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_dynamic_slice_stride(
// CHECK:         stablehlo.dynamic_slice
// CHECK:         stablehlo.slice
func.func @negative_slice_of_dynamic_slice_stride(%arg0: tensor<4x5xf32>, %arg1: tensor<i32>) -> tensor<2x3xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, sizes = [2, 5] : (tensor<4x5xf32>, tensor<i32>, tensor<i32>) -> tensor<2x5xf32>
  %1 = stablehlo.slice %0 [0:2, 0:5:2] : (tensor<2x5xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_dynamic_slice_overflow(
// CHECK:         stablehlo.dynamic_slice
// CHECK:         stablehlo.slice
func.func @negative_slice_of_dynamic_slice_overflow(%arg0: tensor<3x130xf32>, %arg1: tensor<i8>) -> tensor<2x2xf32> {
  %c = stablehlo.constant dense<0> : tensor<i8>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, sizes = [2, 130] : (tensor<3x130xf32>, tensor<i8>, tensor<i8>) -> tensor<2x130xf32>
  %1 = stablehlo.slice %0 [0:2, 128:130] : (tensor<2x130xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_slice_of_dynamic_slice_shared(
// CHECK:         stablehlo.dynamic_slice
// CHECK:         stablehlo.slice
func.func @negative_slice_of_dynamic_slice_shared(%arg0: tensor<4x5xf32>, %arg1: tensor<i32>) -> (tensor<2x5xf32>, tensor<2x4xf32>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0 = stablehlo.dynamic_slice %arg0, %arg1, %c, sizes = [2, 5] : (tensor<4x5xf32>, tensor<i32>, tensor<i32>) -> tensor<2x5xf32>
  %1 = stablehlo.slice %0 [0:2, 1:5] : (tensor<2x5xf32>) -> tensor<2x4xf32>
  return %0, %1 : tensor<2x5xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: func.func @dynamic_slice_of_slice(
// CHECK:         %[[V0:.+]] = stablehlo.dynamic_slice %arg0, %arg1, %{{[a-z_0-9]+}}, sizes = [2, 2]
// CHECK:         return %[[V0]]
func.func @dynamic_slice_of_slice(%arg0: tensor<4x5xf32>, %arg1: tensor<i32>) -> tensor<2x2xf32> {
  %0 = stablehlo.slice %arg0 [0:4, 1:4] : (tensor<4x5xf32>) -> tensor<4x3xf32>
  %c = stablehlo.constant dense<5> : tensor<i32>
  %1 = stablehlo.dynamic_slice %0, %arg1, %c, sizes = [2, 2] : (tensor<4x3xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_slice_of_slice_moving_axis(
// CHECK:         stablehlo.slice
// CHECK:         stablehlo.dynamic_slice
func.func @negative_dynamic_slice_of_slice_moving_axis(%arg0: tensor<5xf32>, %arg1: tensor<i32>) -> tensor<2xf32> {
  %0 = stablehlo.slice %arg0 [1:5] : (tensor<5xf32>) -> tensor<4xf32>
  %1 = stablehlo.dynamic_slice %0, %arg1, sizes = [2] : (tensor<4xf32>, tensor<i32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_slice_of_transpose_in_region(
// CHECK:         stablehlo.transpose
// CHECK:         stablehlo.if
// CHECK:         stablehlo.dynamic_slice
func.func @negative_dynamic_slice_of_transpose_in_region(%x: tensor<3x4xf32>, %y: tensor<2x2xf32>, %i: tensor<i32>, %p: tensor<i1>) -> tensor<2x2xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<3x4xf32>) -> tensor<4x3xf32>
  %1 = "stablehlo.if"(%p) ({
    %2 = stablehlo.dynamic_slice %0, %i, %i, sizes = [2, 2] : (tensor<4x3xf32>, tensor<i32>, tensor<i32>) -> tensor<2x2xf32>
    stablehlo.return %2 : tensor<2x2xf32>
  }, {
    stablehlo.return %y : tensor<2x2xf32>
  }) : (tensor<i1>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}
