// RUN: opt-tool --simplify --only=reduce %s | FileCheck %s
// RUN: opt-tool --simplify --only=reduce --numerics=exact %s | FileCheck %s --check-prefix=EXACT

// EXACT-LABEL: func.func @reduce_of_transpose(
// EXACT:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [0]
// EXACT:       return %[[V0]]
func.func @reduce_of_transpose(%arg0: tensor<2x3x4xf32>) -> tensor<3x4xf32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 0, 2] : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<3x2x4xf32>, tensor<f32>) -> tensor<3x4xf32>
  return %1 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @reduce_of_transpose_result_moves(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.transpose %[[V0]], dims = [1, 0]
// CHECK:       return %[[V1]]
func.func @reduce_of_transpose_result_moves(%arg0: tensor<2x3x4xf32>) -> tensor<4x2xf32> {
  %0 = stablehlo.transpose %arg0, dims = [2, 1, 0] : (tensor<2x3x4xf32>) -> tensor<4x3x2xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<4x3x2xf32>, tensor<f32>) -> tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// EXACT-LABEL: func.func @negative_reduce_of_transpose_reorders_floats(
// EXACT:       stablehlo.transpose
// EXACT:       stablehlo.reduce
// EXACT:       return
func.func @negative_reduce_of_transpose_reorders_floats(%arg0: tensor<2x3xf32>) -> tensor<f32> {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<3x2xf32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @negative_reduce_of_transpose_shared(
// CHECK:       stablehlo.transpose
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_transpose_shared(%arg0: tensor<2x3x4xf32>) -> (tensor<4x2xf32>, tensor<4x3x2xf32>) {
  %0 = stablehlo.transpose %arg0, dims = [2, 1, 0] : (tensor<2x3x4xf32>) -> tensor<4x3x2xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<4x3x2xf32>, tensor<f32>) -> tensor<4x2xf32>
  return %1, %0 : tensor<4x2xf32>, tensor<4x3x2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_transpose_two_inputs(
// CHECK:       stablehlo.transpose
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_transpose_two_inputs(%arg0: tensor<2x3xf32>, %arg1: tensor<3x2xi32>) -> (tensor<2xf32>, tensor<2xi32>) {
  %0 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1:2 = stablehlo.reduce(%0 init: %cst), (%arg1 init: %c) across dimensions = [0] : (tensor<3x2xf32>, tensor<3x2xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
   reducer(%arg2: tensor<f32>, %arg4: tensor<f32>) (%arg3: tensor<i32>, %arg5: tensor<i32>)  {
    %2 = stablehlo.add %arg2, %arg4 : tensor<f32>
    %3 = stablehlo.maximum %arg3, %arg5 : tensor<i32>
    stablehlo.return %2, %3 : tensor<f32>, tensor<i32>
  }
  return %1#0, %1#1 : tensor<2xf32>, tensor<2xi32>
}

// EXACT-LABEL: func.func @reduce_of_reshape(
// EXACT:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1, 2, 3]
// EXACT:       return %[[V0]]
func.func @reduce_of_reshape(%arg0: tensor<2x3x1x4xf32>) -> tensor<2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<2x3x1x4xf32>) -> tensor<2x12xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x12xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_reshape_mixes_axes(
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_reshape_mixes_axes(%arg0: tensor<6xf32>) -> tensor<2xf32> {
  %0 = stablehlo.reshape %arg0 : (tensor<6xf32>) -> tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_reshape_shared(
// CHECK:       stablehlo.reshape
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_reshape_shared(%arg0: tensor<6x4xf32>) -> (tensor<2x3xf32>, tensor<2x3x4xf32>) {
  %0 = stablehlo.reshape %arg0 : (tensor<6x4xf32>) -> tensor<2x3x4xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<2x3x4xf32>, tensor<f32>) -> tensor<2x3xf32>
  return %1, %0 : tensor<2x3xf32>, tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @reshape_of_reduce(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [0, 2]
// CHECK:       return %[[V0]]
func.func @reshape_of_reduce(%arg0: tensor<1x2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<1x2x3xf32>, tensor<f32>) -> tensor<1x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_reduce_merges_axes(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reshape
// CHECK:       return
func.func @negative_reshape_of_reduce_merges_axes(%arg0: tensor<2x2x3xf32>) -> tensor<4xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<2x2x3xf32>, tensor<f32>) -> tensor<2x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<2x2xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_reshape_of_reduce_shared(
// CHECK:       stablehlo.reduce
// CHECK:       stablehlo.reshape
// CHECK:       return
func.func @negative_reshape_of_reduce_shared(%arg0: tensor<1x2x3xf32>) -> (tensor<2xf32>, tensor<1x2xf32>) {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.add across dimensions = [2] : (tensor<1x2x3xf32>, tensor<f32>) -> tensor<1x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2xf32>) -> tensor<2xf32>
  return %1, %0 : tensor<2xf32>, tensor<1x2xf32>
}

// CHECK-LABEL: func.func @reduce_of_broadcast(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.multiply %[[V0]], %{{.+}}
// CHECK:       %[[V2:[0-9]+]] = stablehlo.broadcast_in_dim %[[V1]], dims = [0] : {{.*}} -> tensor<2x5xf32>
// CHECK:       return %[[V2]]
func.func @reduce_of_broadcast(%arg0: tensor<2x3xf32>) -> tensor<2x5xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [2, 0] : (tensor<2x3xf32>) -> tensor<3x4x2x5xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0, 1] : (tensor<3x4x2x5xf32>, tensor<f32>) -> tensor<2x5xf32>
  return %1 : tensor<2x5xf32>
}

// EXACT-LABEL: func.func @reduce_of_broadcast_maximum(
// EXACT:       return %arg0
func.func @reduce_of_broadcast_maximum(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @reduce_of_broadcast_wraps(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.multiply %arg0, %{{.+}}
// CHECK:       return %[[V0]]
func.func @reduce_of_broadcast_wraps(%arg0: tensor<2xi8>) -> tensor<2xi8> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<2xi8>) -> tensor<2x300xi8>
  %c = stablehlo.constant dense<0> : tensor<i8>
  %1 = stablehlo.reduce(%0 init: %c) applies stablehlo.add across dimensions = [1] : (tensor<2x300xi8>, tensor<i8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}

// EXACT-LABEL: func.func @negative_reduce_of_broadcast_exact(
// EXACT:       stablehlo.broadcast_in_dim
// EXACT:       stablehlo.reduce
// EXACT:       return
func.func @negative_reduce_of_broadcast_exact(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_broadcast_product(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_broadcast_product(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %cst = stablehlo.constant dense<1.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.multiply across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_broadcast_init_counts(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_broadcast_init_counts(%arg0: tensor<2xi32>) -> tensor<2xi32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<2xi32>) -> tensor<2x3xi32>
  %c = stablehlo.constant dense<1> : tensor<i32>
  %1 = stablehlo.reduce(%0 init: %c) applies stablehlo.add across dimensions = [1] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: func.func @negative_reduce_of_broadcast_count_overflows(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_broadcast_count_overflows(%arg0: tensor<f16>) -> tensor<f16> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<f16>) -> tensor<70000xf16>
  %cst = stablehlo.constant dense<0.0> : tensor<f16>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<70000xf16>, tensor<f16>) -> tensor<f16>
  return %1 : tensor<f16>
}

// CHECK-LABEL: func.func @negative_reduce_of_broadcast_other_body(
// CHECK:       stablehlo.broadcast_in_dim
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_broadcast_other_body(%arg0: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<2xf32>) -> tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
   reducer(%arg1: tensor<f32>, %arg2: tensor<f32>)  {
    %2 = stablehlo.subtract %arg1, %arg2 : tensor<f32>
    stablehlo.return %2 : tensor<f32>
  }
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @reduce_of_splat(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.multiply %{{.+}}, %{{.+}}
// CHECK:       %[[V1:[0-9]+]] = stablehlo.broadcast_in_dim %[[V0]], dims = [] : {{.*}} -> tensor<2xf32>
// CHECK:       return %[[V1]]
func.func @reduce_of_splat() -> tensor<2xf32> {
  %cst = stablehlo.constant dense<1.5> : tensor<2x4xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%cst init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_splat_elements_differ(
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_splat_elements_differ() -> tensor<2xf32> {
  %cst = stablehlo.constant dense<[[-2.0, 1.0], [4.0, 5.0]]> : tensor<2x2xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.reduce(%cst init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x2xf32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @reduce_of_reverse(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// CHECK:       return %[[V0]]
func.func @reduce_of_reverse(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.reverse %arg0, dims = [1] : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_reverse_kept_axis(
// CHECK:       stablehlo.reverse
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_reverse_kept_axis(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.reverse %arg0, dims = [0] : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// EXACT-LABEL: func.func @negative_reduce_of_reverse_exact(
// EXACT:       stablehlo.reverse
// EXACT:       stablehlo.reduce
// EXACT:       return
func.func @negative_reduce_of_reverse_exact(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.reverse %arg0, dims = [1] : tensor<2x3xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// EXACT-LABEL: func.func @reduce_of_pad(
// EXACT:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// EXACT:       return %[[V0]]
func.func @reduce_of_pad(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0, 1], high = [0, 2], interior = [0, 1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x8xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x8xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_pad_other_fill(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_pad_other_fill(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<1.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0, 1], high = [0, 2], interior = [0, 0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x6xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x6xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_pad_init_counts(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_pad_init_counts(%arg0: tensor<2x3xi32>) -> tensor<2xi32> {
  %c = stablehlo.constant dense<1> : tensor<i32>
  %0 = stablehlo.pad %arg0, %c, low = [0, 1], high = [0, 2], interior = [0, 0] : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x6xi32>
  %c_0 = stablehlo.constant dense<1> : tensor<i32>
  %1 = stablehlo.reduce(%0 init: %c_0) applies stablehlo.add across dimensions = [1] : (tensor<2x6xi32>, tensor<i32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: func.func @negative_reduce_of_pad_crops(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_pad_crops(%arg0: tensor<2x3xf32>) -> tensor<2xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [0, -1], high = [0, 2], interior = [0, 0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x4xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<2x4xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_pad_kept_axis(
// CHECK:       stablehlo.pad
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_pad_kept_axis(%arg0: tensor<2x3xf32>) -> tensor<3xf32> {
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %0 = stablehlo.pad %arg0, %cst, low = [1, 0], high = [0, 0], interior = [0, 0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3x3xf32>
  %cst_0 = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<3x3xf32>, tensor<f32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func.func @reduce_of_concatenate(
// CHECK:       %[[V0:[0-9]+]] = stablehlo.reduce(%arg0 init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// CHECK:       %[[V1:[0-9]+]] = stablehlo.reduce(%arg1 init: %{{.+}}) applies stablehlo.add across dimensions = [1]
// CHECK:       %[[V2:[0-9]+]] = stablehlo.add %[[V0]], %[[V1]]
// CHECK:       return %[[V2]]
func.func @reduce_of_concatenate(%arg0: tensor<2x32xf32>, %arg1: tensor<2x40xf32>) -> tensor<2xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x32xf32>, tensor<2x40xf32>) -> tensor<2x72xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x72xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// EXACT-LABEL: func.func @negative_reduce_of_concatenate_exact(
// EXACT:       stablehlo.concatenate
// EXACT:       stablehlo.reduce
// EXACT:       return
func.func @negative_reduce_of_concatenate_exact(%arg0: tensor<2x32xf32>, %arg1: tensor<2x40xf32>) -> tensor<2xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x32xf32>, tensor<2x40xf32>) -> tensor<2x72xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x72xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_concatenate_kept_axis(
// CHECK:       stablehlo.concatenate
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_concatenate_kept_axis(%arg0: tensor<2x32xf32>, %arg1: tensor<2x32xf32>) -> tensor<4xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<2x32xf32>, tensor<2x32xf32>) -> tensor<4x32xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<4x32xf32>, tensor<f32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_concatenate_small(
// CHECK:       stablehlo.concatenate
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_concatenate_small(%arg0: tensor<2x2xf32>, %arg1: tensor<2x3xf32>) -> tensor<2xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x5xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x5xf32>, tensor<f32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_reduce_of_concatenate_many(
// CHECK:       stablehlo.concatenate
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_concatenate_many(%arg0: tensor<64xf32>, %arg1: tensor<64xf32>, %arg2: tensor<64xf32>, %arg3: tensor<64xf32>, %arg4: tensor<64xf32>) -> tensor<f32> {
  %0 = stablehlo.concatenate %arg0, %arg1, %arg2, %arg3, %arg4, dim = 0 : (tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>, tensor<64xf32>) -> tensor<320xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [0] : (tensor<320xf32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @negative_reduce_of_concatenate_init_counts(
// CHECK:       stablehlo.concatenate
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_concatenate_init_counts(%arg0: tensor<2x32xi32>, %arg1: tensor<2x40xi32>) -> tensor<2xi32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x32xi32>, tensor<2x40xi32>) -> tensor<2x72xi32>
  %c = stablehlo.constant dense<1> : tensor<i32>
  %1 = stablehlo.reduce(%0 init: %c) applies stablehlo.add across dimensions = [1] : (tensor<2x72xi32>, tensor<i32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: func.func @negative_reduce_of_concatenate_shared(
// CHECK:       stablehlo.concatenate
// CHECK:       stablehlo.reduce
// CHECK:       return
func.func @negative_reduce_of_concatenate_shared(%arg0: tensor<2x32xf32>, %arg1: tensor<2x40xf32>) -> (tensor<2xf32>, tensor<2x72xf32>) {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 1 : (tensor<2x32xf32>, tensor<2x40xf32>) -> tensor<2x72xf32>
  %cst = stablehlo.constant dense<0.0> : tensor<f32>
  %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<2x72xf32>, tensor<f32>) -> tensor<2xf32>
  return %1, %0 : tensor<2xf32>, tensor<2x72xf32>
}
