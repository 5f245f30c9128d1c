// RUN: opt-tool --simplify --only=tensor %s | FileCheck %s
// NO-RUN @insert_slice_to_stablehlo is compared with its StableHLO in test_arg_shapes.py
// NO-RUN @tensor_pad_to_stablehlo likewise

// CHECK-LABEL: func.func @cast_identity(
// CHECK-NEXT:    return %arg0
func.func @cast_identity(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %y = tensor.cast %x : tensor<?x3xf32> to tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @cast_of_cast(
// CHECK-NEXT:    tensor.cast %arg0 : tensor<?x3xf32> to tensor<2x?xf32>
// CHECK-NEXT:    return
func.func @cast_of_cast(%x: tensor<?x3xf32>) -> tensor<2x?xf32> {
  %y = tensor.cast %x : tensor<?x3xf32> to tensor<?x?xf32>
  %z = tensor.cast %y : tensor<?x?xf32> to tensor<2x?xf32>
  return %z : tensor<2x?xf32>
}

// CHECK-LABEL: func.func @negative_cast_of_cast_states_a_size(
// CHECK:         tensor.cast
// CHECK-NEXT:    tensor.cast
func.func @negative_cast_of_cast_states_a_size(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %y = tensor.cast %x : tensor<?x3xf32> to tensor<2x3xf32>
  %z = tensor.cast %y : tensor<2x3xf32> to tensor<?x3xf32>
  return %z : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @window_of_everything(
// CHECK-NOT:     extract_slice
// CHECK:         return
func.func @window_of_everything(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %y = stablehlo.negate %x : tensor<?x3xf32>
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x3xf32>
  %z = tensor.extract_slice %y[0, 0] [%n, 3] [1, 1] : tensor<?x3xf32> to tensor<?x3xf32>
  return %z : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_window_of_everything_other_size(
// CHECK:         tensor.extract_slice
func.func @negative_window_of_everything_other_size(%x: tensor<?x3xf32>, %y: tensor<?xf32>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %y, %c0 : tensor<?xf32>
  %z = tensor.extract_slice %x[0, 0] [%n, 3] [1, 1] : tensor<?x3xf32> to tensor<?x3xf32>
  return %z : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @arith_constant_to_stablehlo(
// CHECK-NEXT:    stablehlo.constant dense<[1.0
func.func @arith_constant_to_stablehlo(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %y = stablehlo.add %x, %c : tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_arith_constant_to_stablehlo_no_stablehlo(
// CHECK-NEXT:    arith.constant
func.func @negative_arith_constant_to_stablehlo_no_stablehlo(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %y = arith.addf %x, %c : tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_arith_constant_to_stablehlo_index(
// CHECK-NEXT:    arith.constant
func.func @negative_arith_constant_to_stablehlo_index(%x: tensor<?xf32>) -> tensor<1x2xf32> {
  %c = arith.constant dense<[1, 2]> : tensor<2xindex>
  %y = stablehlo.dynamic_reshape %x, %c : (tensor<?xf32>, tensor<2xindex>) -> tensor<1x2xf32>
  return %y : tensor<1x2xf32>
}

// CHECK-LABEL: func.func @tensor_reshape_to_stablehlo(
// CHECK-NEXT:    stablehlo.reshape %arg0
func.func @tensor_reshape_to_stablehlo(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %y = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %z = stablehlo.negate %y : tensor<6xf32>
  return %z : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_tensor_reshape_to_stablehlo_no_stablehlo(
// CHECK-NEXT:    tensor.collapse_shape
func.func @negative_tensor_reshape_to_stablehlo_no_stablehlo(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %y = tensor.collapse_shape %x [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %y : tensor<6xf32>
}

// CHECK-LABEL: func.func @negative_tensor_reshape_to_stablehlo_dynamic(
// CHECK-NEXT:    tensor.collapse_shape
func.func @negative_tensor_reshape_to_stablehlo_dynamic(%x: tensor<?x3xf32>) -> tensor<?xf32> {
  %y = tensor.collapse_shape %x [[0, 1]] : tensor<?x3xf32> into tensor<?xf32>
  %z = stablehlo.negate %y : tensor<?xf32>
  return %z : tensor<?xf32>
}

// CHECK-LABEL: func.func @extract_slice_to_stablehlo(
// CHECK-NEXT:    stablehlo.slice %arg0 [1:2, 0:1, 2:9:3]
// CHECK-NEXT:    stablehlo.reshape
func.func @extract_slice_to_stablehlo(%x: tensor<2x1x9xf32>) -> tensor<1x3xf32> {
  %y = tensor.extract_slice %x[1, 0, 2] [1, 1, 3] [1, 1, 3] : tensor<2x1x9xf32> to tensor<1x3xf32>
  %z = stablehlo.negate %y : tensor<1x3xf32>
  return %z : tensor<1x3xf32>
}

// CHECK-LABEL: func.func @negative_extract_slice_to_stablehlo_unknown_offset(
// CHECK-NEXT:    tensor.extract_slice
func.func @negative_extract_slice_to_stablehlo_unknown_offset(%x: tensor<9xf32>, %i: index) -> tensor<3xf32> {
  %y = tensor.extract_slice %x[%i] [3] [1] : tensor<9xf32> to tensor<3xf32>
  %z = stablehlo.negate %y : tensor<3xf32>
  return %z : tensor<3xf32>
}

// CHECK-LABEL: func.func @insert_slice_to_stablehlo(
// CHECK:         stablehlo.dynamic_update_slice %arg0
func.func @insert_slice_to_stablehlo(%x: tensor<3x4xf32>, %u: tensor<2xf32>) -> tensor<3x4xf32> {
  %v = stablehlo.negate %u : tensor<2xf32>
  %y = tensor.insert_slice %v into %x[2, 1] [1, 2] [1, 1] : tensor<2xf32> into tensor<3x4xf32>
  return %y : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_insert_slice_to_stablehlo_gaps(
// CHECK:         tensor.insert_slice
func.func @negative_insert_slice_to_stablehlo_gaps(%x: tensor<4xf32>, %u: tensor<2xf32>) -> tensor<4xf32> {
  %v = stablehlo.negate %u : tensor<2xf32>
  %y = tensor.insert_slice %v into %x[0] [2] [2] : tensor<2xf32> into tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func.func @tensor_pad_to_stablehlo(
// CHECK:         low = [1], high = [2]
func.func @tensor_pad_to_stablehlo(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c = arith.constant 2.0 : f32
  %y = tensor.pad %x low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %c : f32
  } : tensor<?xf32> to tensor<?xf32>
  %z = stablehlo.negate %y : tensor<?xf32>
  return %z : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_tensor_pad_to_stablehlo_computed_fill(
// CHECK:         tensor.pad
func.func @negative_tensor_pad_to_stablehlo_computed_fill(%x: tensor<2xi64>) -> tensor<4xi64> {
  %y = tensor.pad %x low[1] high[1] {
  ^bb0(%i: index):
    %v = arith.index_cast %i : index to i64
    tensor.yield %v : i64
  } : tensor<2xi64> to tensor<4xi64>
  %z = stablehlo.negate %y : tensor<4xi64>
  return %z : tensor<4xi64>
}

// CHECK-LABEL: func.func @tensor_concat_to_stablehlo(
// CHECK-NEXT:    stablehlo.concatenate %arg0, %arg1
func.func @tensor_concat_to_stablehlo(%x: tensor<?x3xf32>, %y: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %z = tensor.concat dim(0) %x, %y : (tensor<?x3xf32>, tensor<2x3xf32>) -> tensor<?x3xf32>
  %n = stablehlo.negate %z : tensor<?x3xf32>
  return %n : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @tensor_fill_to_stablehlo(
// CHECK-NEXT:    stablehlo.broadcast_in_dim %arg1
func.func @tensor_fill_to_stablehlo(%x: tensor<3xf32>, %v: tensor<f32>) -> tensor<3xf32> {
  %e = tensor.extract %v[] : tensor<f32>
  %s = tensor.splat %e : tensor<3xf32>
  %y = stablehlo.add %x, %s : tensor<3xf32>
  return %y : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_tensor_fill_to_stablehlo_bare_scalar(
// CHECK-NEXT:    tensor.splat
func.func @negative_tensor_fill_to_stablehlo_bare_scalar(%x: tensor<3xf32>, %v: f32) -> tensor<3xf32> {
  %s = tensor.splat %v : tensor<3xf32>
  %y = stablehlo.add %x, %s : tensor<3xf32>
  return %y : tensor<3xf32>
}

// CHECK-LABEL: func.func @from_elements_to_stablehlo(
// CHECK:         stablehlo.concatenate
func.func @from_elements_to_stablehlo(%x: tensor<2xf32>, %v: tensor<f32>) -> tensor<2xf32> {
  %e = tensor.extract %v[] : tensor<f32>
  %c = arith.constant 2.0 : f32
  %s = tensor.from_elements %e, %c : tensor<2xf32>
  %y = stablehlo.add %x, %s : tensor<2xf32>
  return %y : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_from_elements_to_stablehlo_one_of_several(
// CHECK:         tensor.from_elements
func.func @negative_from_elements_to_stablehlo_one_of_several(%x: tensor<1xf32>, %v: tensor<2xf32>) -> tensor<1xf32> {
  %c = arith.constant 1 : index
  %e = tensor.extract %v[%c] : tensor<2xf32>
  %s = tensor.from_elements %e : tensor<1xf32>
  %y = stablehlo.add %x, %s : tensor<1xf32>
  return %y : tensor<1xf32>
}
