// RUN: opt-tool --simplify --fast-math --only=resizing %s | FileCheck %s

// CHECK-LABEL: func.func @resize_by_axes(
// CHECK:         stablehlo.dot_general
// CHECK:         "stablehlo.gather"
// CHECK:         "stablehlo.gather"
// CHECK-NOT:     "stablehlo.gather"
func.func @resize_by_axes(%arg0: tensor<256x4x4xf32>) -> tensor<256x8x8xf32> {
  %c = stablehlo.constant dense<[0, 0, 0, 1, 1, 2, 2, 3]> : tensor<8xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %c_0 = stablehlo.constant dense<[1, 1, 1, 2, 2, 3, 3, 3]> : tensor<8xi32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %cst = stablehlo.constant dense<[0.000000e+00, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01]> : tensor<8xf32>
  %2 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 256, 4, 1>}> : (tensor<256x4x4xf32>, tensor<8x1xi32>) -> tensor<256x4x8xf32>
  %3 = "stablehlo.gather"(%arg0, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 256, 4, 1>}> : (tensor<256x4x4xf32>, tensor<8x1xi32>) -> tensor<256x4x8xf32>
  %4 = "stablehlo.gather"(%2, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 256, 1, 8>}> : (tensor<256x4x8xf32>, tensor<8x1xi32>) -> tensor<256x8x8xf32>
  %5 = "stablehlo.gather"(%3, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 256, 1, 8>}> : (tensor<256x4x8xf32>, tensor<8x1xi32>) -> tensor<256x8x8xf32>
  %6 = stablehlo.subtract %5, %4 : tensor<256x8x8xf32>
  %7 = stablehlo.broadcast_in_dim %cst, dims = [2] : (tensor<8xf32>) -> tensor<256x8x8xf32>
  %8 = stablehlo.multiply %6, %7 : tensor<256x8x8xf32>
  %9 = stablehlo.add %4, %8 : tensor<256x8x8xf32>
  %10 = "stablehlo.gather"(%2, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 256, 1, 8>}> : (tensor<256x4x8xf32>, tensor<8x1xi32>) -> tensor<256x8x8xf32>
  %11 = "stablehlo.gather"(%3, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 256, 1, 8>}> : (tensor<256x4x8xf32>, tensor<8x1xi32>) -> tensor<256x8x8xf32>
  %12 = stablehlo.subtract %11, %10 : tensor<256x8x8xf32>
  %13 = stablehlo.multiply %12, %7 : tensor<256x8x8xf32>
  %14 = stablehlo.add %10, %13 : tensor<256x8x8xf32>
  %15 = stablehlo.subtract %14, %9 : tensor<256x8x8xf32>
  %16 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<8xf32>) -> tensor<256x8x8xf32>
  %17 = stablehlo.multiply %15, %16 : tensor<256x8x8xf32>
  %18 = stablehlo.add %9, %17 : tensor<256x8x8xf32>
  return %18 : tensor<256x8x8xf32>
}

// CHECK-LABEL: func.func @negative_two_sources(
// CHECK:         stablehlo.subtract
func.func @negative_two_sources(%arg0: tensor<512x4xf32>, %arg1: tensor<512x4xf32>) -> tensor<512x8xf32> {
  %c = stablehlo.constant dense<[0, 0, 0, 1, 1, 2, 2, 3]> : tensor<8xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %c_0 = stablehlo.constant dense<[1, 1, 1, 2, 2, 3, 3, 3]> : tensor<8xi32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %cst = stablehlo.constant dense<[0.000000e+00, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01]> : tensor<8xf32>
  %2 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 512, 1>}> : (tensor<512x4xf32>, tensor<8x1xi32>) -> tensor<512x8xf32>
  %3 = "stablehlo.gather"(%arg1, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 512, 1>}> : (tensor<512x4xf32>, tensor<8x1xi32>) -> tensor<512x8xf32>
  %4 = stablehlo.subtract %3, %2 : tensor<512x8xf32>
  %5 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<8xf32>) -> tensor<512x8xf32>
  %6 = stablehlo.multiply %4, %5 : tensor<512x8xf32>
  %7 = stablehlo.add %2, %6 : tensor<512x8xf32>
  return %7 : tensor<512x8xf32>
}

// CHECK-LABEL: func.func @negative_not_separable(
// CHECK-NOT:     stablehlo.dot_general
func.func @negative_not_separable(%arg0: tensor<256x4x4xf32>) -> tensor<256x8x8xf32> {
  %c = stablehlo.constant dense<[0, 0, 0, 1, 1, 2, 2, 3]> : tensor<8xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %c_0 = stablehlo.constant dense<[1, 1, 1, 2, 2, 3, 3, 3]> : tensor<8xi32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %2 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 256, 4, 1>}> : (tensor<256x4x4xf32>, tensor<8x1xi32>) -> tensor<256x4x8xf32>
  %3 = "stablehlo.gather"(%2, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 256, 1, 8>}> : (tensor<256x4x8xf32>, tensor<8x1xi32>) -> tensor<256x8x8xf32>
  %4 = "stablehlo.gather"(%arg0, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 256, 4, 1>}> : (tensor<256x4x4xf32>, tensor<8x1xi32>) -> tensor<256x4x8xf32>
  %5 = "stablehlo.gather"(%4, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 2], collapsed_slice_dims = [1], start_index_map = [1], index_vector_dim = 1>, slice_sizes = array<i64: 256, 1, 8>}> : (tensor<256x4x8xf32>, tensor<8x1xi32>) -> tensor<256x8x8xf32>
  %6 = stablehlo.add %3, %5 : tensor<256x8x8xf32>
  return %6 : tensor<256x8x8xf32>
}

// CHECK-LABEL: func.func @negative_weights_along_another_axis(
// CHECK:         dims = [1] : (tensor<8xf32>) -> tensor<256x8x8xf32>
func.func @negative_weights_along_another_axis(%arg0: tensor<256x8x4xf32>) -> tensor<256x8x8xf32> {
  %c = stablehlo.constant dense<[0, 0, 0, 1, 1, 2, 2, 3]> : tensor<8xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %c_0 = stablehlo.constant dense<[1, 1, 1, 2, 2, 3, 3, 3]> : tensor<8xi32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %cst = stablehlo.constant dense<[0.000000e+00, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01]> : tensor<8xf32>
  %2 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 256, 8, 1>}> : (tensor<256x8x4xf32>, tensor<8x1xi32>) -> tensor<256x8x8xf32>
  %3 = "stablehlo.gather"(%arg0, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [0, 1], collapsed_slice_dims = [2], start_index_map = [2], index_vector_dim = 1>, slice_sizes = array<i64: 256, 8, 1>}> : (tensor<256x8x4xf32>, tensor<8x1xi32>) -> tensor<256x8x8xf32>
  %4 = stablehlo.subtract %3, %2 : tensor<256x8x8xf32>
  %5 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<8xf32>) -> tensor<256x8x8xf32>
  %6 = stablehlo.multiply %4, %5 : tensor<256x8x8xf32>
  %7 = stablehlo.add %2, %6 : tensor<256x8x8xf32>
  return %7 : tensor<256x8x8xf32>
}

// CHECK-LABEL: func.func @mix_before_resize(
// CHECK:         stablehlo.dot_general %arg0, %arg1
// CHECK:         "stablehlo.gather"
func.func @mix_before_resize(%arg0: tensor<4x256xf32>, %arg1: tensor<256x128xf32>) -> tensor<8x128xf32> {
  %c = stablehlo.constant dense<[0, 0, 0, 1, 1, 2, 2, 3]> : tensor<8xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %c_0 = stablehlo.constant dense<[1, 1, 1, 2, 2, 3, 3, 3]> : tensor<8xi32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %cst = stablehlo.constant dense<[0.000000e+00, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01]> : tensor<8xf32>
  %2 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 256>}> : (tensor<4x256xf32>, tensor<8x1xi32>) -> tensor<8x256xf32>
  %3 = "stablehlo.gather"(%arg0, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 256>}> : (tensor<4x256xf32>, tensor<8x1xi32>) -> tensor<8x256xf32>
  %4 = stablehlo.subtract %3, %2 : tensor<8x256xf32>
  %5 = stablehlo.broadcast_in_dim %cst, dims = [0] : (tensor<8xf32>) -> tensor<8x256xf32>
  %6 = stablehlo.multiply %4, %5 : tensor<8x256xf32>
  %7 = stablehlo.add %2, %6 : tensor<8x256xf32>
  %8 = stablehlo.dot_general %7, %arg1, contracting_dims = [1] x [0] : (tensor<8x256xf32>, tensor<256x128xf32>) -> tensor<8x128xf32>
  return %8 : tensor<8x128xf32>
}

// CHECK-LABEL: func.func @mix_before_resize_of_a_part(
// CHECK:         stablehlo.dot_general %arg0
// CHECK:         "stablehlo.gather"
// CHECK:         stablehlo.dot_general %arg1
func.func @mix_before_resize_of_a_part(%arg0: tensor<4x64x256xf32>, %arg1: tensor<8x64x4xf32>, %arg2: tensor<260x128xf32>) -> tensor<8x64x128xf32> {
  %c = stablehlo.constant dense<[0, 0, 0, 1, 1, 2, 2, 3]> : tensor<8xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %c_0 = stablehlo.constant dense<[1, 1, 1, 2, 2, 3, 3, 3]> : tensor<8xi32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %cst = stablehlo.constant dense<[0.000000e+00, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01]> : tensor<8xf32>
  %2 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 64, 256>}> : (tensor<4x64x256xf32>, tensor<8x1xi32>) -> tensor<8x64x256xf32>
  %3 = "stablehlo.gather"(%arg0, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 64, 256>}> : (tensor<4x64x256xf32>, tensor<8x1xi32>) -> tensor<8x64x256xf32>
  %4 = stablehlo.subtract %3, %2 : tensor<8x64x256xf32>
  %5 = stablehlo.broadcast_in_dim %cst, dims = [0] : (tensor<8xf32>) -> tensor<8x64x256xf32>
  %6 = stablehlo.multiply %4, %5 : tensor<8x64x256xf32>
  %7 = stablehlo.add %2, %6 : tensor<8x64x256xf32>
  %8 = stablehlo.concatenate %7, %arg1, dim = 2 : (tensor<8x64x256xf32>, tensor<8x64x4xf32>) -> tensor<8x64x260xf32>
  %9 = stablehlo.dot_general %8, %arg2, contracting_dims = [2] x [0] : (tensor<8x64x260xf32>, tensor<260x128xf32>) -> tensor<8x64x128xf32>
  return %9 : tensor<8x64x128xf32>
}

// CHECK-LABEL: func.func @negative_sums_the_resized_axis(
// CHECK:         "stablehlo.gather"
// CHECK:         stablehlo.dot_general
func.func @negative_sums_the_resized_axis(%arg0: tensor<4x256xf32>, %arg1: tensor<64x8xf32>) -> tensor<64x256xf32> {
  %c = stablehlo.constant dense<[0, 0, 0, 1, 1, 2, 2, 3]> : tensor<8xi32>
  %0 = stablehlo.broadcast_in_dim %c, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %c_0 = stablehlo.constant dense<[1, 1, 1, 2, 2, 3, 3, 3]> : tensor<8xi32>
  %1 = stablehlo.broadcast_in_dim %c_0, dims = [0] : (tensor<8xi32>) -> tensor<8x1xi32>
  %cst = stablehlo.constant dense<[0.000000e+00, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01, 7.500000e-01, 2.500000e-01]> : tensor<8xf32>
  %2 = "stablehlo.gather"(%arg0, %0) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 256>}> : (tensor<4x256xf32>, tensor<8x1xi32>) -> tensor<8x256xf32>
  %3 = "stablehlo.gather"(%arg0, %1) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 256>}> : (tensor<4x256xf32>, tensor<8x1xi32>) -> tensor<8x256xf32>
  %4 = stablehlo.subtract %3, %2 : tensor<8x256xf32>
  %5 = stablehlo.broadcast_in_dim %cst, dims = [0] : (tensor<8xf32>) -> tensor<8x256xf32>
  %6 = stablehlo.multiply %4, %5 : tensor<8x256xf32>
  %7 = stablehlo.add %2, %6 : tensor<8x256xf32>
  %8 = stablehlo.dot_general %arg1, %7, contracting_dims = [1] x [0] : (tensor<64x8xf32>, tensor<8x256xf32>) -> tensor<64x256xf32>
  return %8 : tensor<64x256xf32>
}
