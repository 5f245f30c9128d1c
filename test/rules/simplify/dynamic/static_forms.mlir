// RUN: opt-tool --simplify --only=dynamic %s | FileCheck %s

// CHECK-LABEL: func.func @dynamic_iota_to_static(
// CHECK-NEXT:    stablehlo.iota dim = 1 : tensor<2x3xf32>
func.func @dynamic_iota_to_static(%x: tensor<3xf32>) -> tensor<2x?xf32> {
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %s = stablehlo.concatenate %k2, %x0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.dynamic_iota %s, dim = 1 : (tensor<2xi32>) -> tensor<2x?xf32>
  return %y : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_iota_to_static_unknown(
// CHECK:         dynamic_iota
func.func @negative_dynamic_iota_to_static_unknown(%x: tensor<?xf32>) -> tensor<2x?xf32> {
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %s = stablehlo.concatenate %k2, %x0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.dynamic_iota %s, dim = 1 : (tensor<2xi32>) -> tensor<2x?xf32>
  return %y : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @real_dynamic_slice_of_everything(
// CHECK-NEXT:    return %arg0
func.func @real_dynamic_slice_of_everything(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %k0 = stablehlo.constant dense<0> : tensor<1xi32>
  %a = stablehlo.concatenate %k0, %k0, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %c = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %d = stablehlo.concatenate %k1, %k1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.real_dynamic_slice %x, %a, %c, %d : (tensor<?x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_real_dynamic_slice_of_everything_stride(
// CHECK:         real_dynamic_slice
func.func @negative_real_dynamic_slice_of_everything_stride(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %k0 = stablehlo.constant dense<0> : tensor<1xi32>
  %a = stablehlo.concatenate %k0, %k0, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %c = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %d = stablehlo.concatenate %k2, %k1, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.real_dynamic_slice %x, %a, %c, %d : (tensor<?x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @real_dynamic_slice_to_static(
// CHECK-NEXT:    stablehlo.slice %arg0 [1:5:3]
func.func @real_dynamic_slice_to_static(%x: tensor<5xf32>) -> tensor<?xf32> {
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %a = stablehlo.concatenate %k1, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<5xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %c = stablehlo.concatenate %x0v, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %d = stablehlo.concatenate %k3, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %y = stablehlo.real_dynamic_slice %x, %a, %c, %d : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_real_dynamic_slice_to_static_out_of_range(
// CHECK:         real_dynamic_slice
func.func @negative_real_dynamic_slice_to_static_out_of_range(%x: tensor<5xf32>) -> tensor<?xf32> {
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %a = stablehlo.concatenate %k1, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %k6 = stablehlo.constant dense<6> : tensor<1xi32>
  %c = stablehlo.concatenate %k6, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %y = stablehlo.real_dynamic_slice %x, %a, %c, %a : (tensor<5xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func.func @dynamic_pad_to_static(
// CHECK-NEXT:    stablehlo.pad %arg0, %arg1, low = [1], high = [2], interior = [1]
func.func @dynamic_pad_to_static(%x: tensor<?xf32>, %v: tensor<f32>) -> tensor<?xf32> {
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %a = stablehlo.concatenate %k1, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %k2 = stablehlo.constant dense<2> : tensor<1xi32>
  %c = stablehlo.concatenate %k2, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %y = stablehlo.dynamic_pad %x, %v, %a, %c, %a : (tensor<?xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_pad_to_static_unknown(
// CHECK:         dynamic_pad
func.func @negative_dynamic_pad_to_static_unknown(%x: tensor<?xf32>, %v: tensor<f32>) -> tensor<?xf32> {
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %a = stablehlo.concatenate %k1, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %c = stablehlo.concatenate %x0v, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %y = stablehlo.dynamic_pad %x, %v, %a, %c, %a : (tensor<?xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_pad_to_static_out_of_range(
// CHECK:         dynamic_pad
func.func @negative_dynamic_pad_to_static_out_of_range(%x: tensor<2xf32>, %v: tensor<f32>) -> tensor<?xf32> {
  %a = stablehlo.constant dense<-3> : tensor<1xi32>
  %k0 = stablehlo.constant dense<0> : tensor<1xi32>
  %c = stablehlo.concatenate %k0, dim = 0 : (tensor<1xi32>) -> tensor<1xi32>
  %y = stablehlo.dynamic_pad %x, %v, %a, %c, %c : (tensor<2xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func.func @dynamic_gather_to_static(
// CHECK-NEXT:    slice_sizes = array<i64: 1, 3>
func.func @dynamic_gather_to_static(%x: tensor<4x3xf32>, %i: tensor<2x1xi32>) -> tensor<2x?xf32> {
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %x1 = stablehlo.get_dimension_size %x, dim = 1 : (tensor<4x3xf32>) -> tensor<i32>
  %x1v = stablehlo.reshape %x1 : (tensor<i32>) -> tensor<1xi32>
  %s = stablehlo.concatenate %k1, %x1v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = "stablehlo.dynamic_gather"(%x, %i, %s) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>} : (tensor<4x3xf32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<2x?xf32>
  return %y : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_gather_to_static_unknown(
// CHECK:         dynamic_gather
func.func @negative_dynamic_gather_to_static_unknown(%x: tensor<4x?xf32>, %i: tensor<2x1xi32>) -> tensor<2x?xf32> {
  %k1 = stablehlo.constant dense<1> : tensor<1xi32>
  %x1 = stablehlo.get_dimension_size %x, dim = 1 : (tensor<4x?xf32>) -> tensor<i32>
  %x1v = stablehlo.reshape %x1 : (tensor<i32>) -> tensor<1xi32>
  %s = stablehlo.concatenate %k1, %x1v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = "stablehlo.dynamic_gather"(%x, %i, %s) {dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>} : (tensor<4x?xf32>, tensor<2x1xi32>, tensor<2xi32>) -> tensor<2x?xf32>
  return %y : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @dynamic_conv_to_static(
// CHECK-NEXT:    stablehlo.convolution(%arg0, %arg1) {{.+}} -> tensor<1x4x1xf32>
func.func @dynamic_conv_to_static(%x: tensor<1x5x1xf32>, %w: tensor<2x1x1xf32>) -> tensor<1x?x1xf32> {
  %p = stablehlo.constant dense<[[1,2]]> : tensor<1x2xi32>
  %y = "stablehlo.dynamic_conv"(%x, %w, %p) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, window_strides = array<i64: 2>, feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<1x5x1xf32>, tensor<2x1x1xf32>, tensor<1x2xi32>) -> tensor<1x?x1xf32>
  return %y : tensor<1x?x1xf32>
}

// CHECK-LABEL: func.func @negative_dynamic_conv_to_static_unknown(
// CHECK:         dynamic_conv
func.func @negative_dynamic_conv_to_static_unknown(%x: tensor<1x5x1xf32>, %w: tensor<2x1x1xf32>, %p: tensor<1x2xi32>) -> tensor<1x?x1xf32> {
  %y = "stablehlo.dynamic_conv"(%x, %w, %p) {dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, window_strides = array<i64: 2>, feature_group_count = 1 : i64, batch_group_count = 1 : i64} : (tensor<1x5x1xf32>, tensor<2x1x1xf32>, tensor<1x2xi32>) -> tensor<1x?x1xf32>
  return %y : tensor<1x?x1xf32>
}
