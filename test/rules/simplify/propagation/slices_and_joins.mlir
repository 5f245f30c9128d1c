// RUN: opt-tool --simplify --only=propagation %s | FileCheck %s

// CHECK-LABEL: func.func @slice_before_elementwise(
// CHECK:       slice %arg0 [0:4:2, 0:3]
// CHECK:       add {{.*}} : tensor<2x3xf32>
// CHECK-NEXT:  return
func.func @slice_before_elementwise(%x: tensor<4x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %w = stablehlo.broadcast_in_dim %y, dims = [1] : (tensor<3xf32>) -> tensor<4x3xf32>
  %s = stablehlo.add %x, %w : tensor<4x3xf32>
  %r = stablehlo.slice %s [0:4:2, 0:3] : (tensor<4x3xf32>) -> tensor<2x3xf32>
  return %r : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_slice_before_elementwise_shared(
// CHECK-NEXT:  abs %arg0
// CHECK-NEXT:  slice
func.func @negative_slice_before_elementwise_shared(%x: tensor<4xf32>) -> (tensor<2xf32>, tensor<4xf32>) {
  %e = stablehlo.abs %x : tensor<4xf32>
  %r = stablehlo.slice %e [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  return %r, %e : tensor<2xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_slice_before_elementwise_two_slices(
// CHECK-NEXT:  add %arg0, %arg1
// CHECK-NEXT:  slice
func.func @negative_slice_before_elementwise_two_slices(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<2xf32> {
  %e = stablehlo.add %x, %y : tensor<4xf32>
  %r = stablehlo.slice %e [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_slice_before_elementwise_wider_operand(
// CHECK-NEXT:  convert %arg0
// CHECK-NEXT:  slice
func.func @negative_slice_before_elementwise_wider_operand(%x: tensor<4xi32>) -> tensor<3xi8> {
  %e = stablehlo.convert %x : (tensor<4xi32>) -> tensor<4xi8>
  %r = stablehlo.slice %e [0:3] : (tensor<4xi8>) -> tensor<3xi8>
  return %r : tensor<3xi8>
}

// CHECK-LABEL: func.func @elementwise_before_slices(
// CHECK-NEXT:  %[[ALL:.+]] = stablehlo.subtract %arg0, %arg1
// CHECK-NEXT:  slice %[[ALL]] [0:2]
// CHECK-NEXT:  slice %[[ALL]] [2:4]
// CHECK-NEXT:  return
func.func @elementwise_before_slices(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  %c = stablehlo.slice %x [2:4] : (tensor<4xf32>) -> tensor<2xf32>
  %d = stablehlo.slice %y [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  %e = stablehlo.slice %y [2:4] : (tensor<4xf32>) -> tensor<2xf32>
  %r = stablehlo.subtract %a, %d : tensor<2xf32>
  %s = stablehlo.subtract %c, %e : tensor<2xf32>
  return %r, %s : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_elementwise_before_slices_other_parts(
// CHECK:       subtract {{.*}} : tensor<2xf32>
// CHECK-NEXT:  subtract {{.*}} : tensor<2xf32>
func.func @negative_elementwise_before_slices_other_parts(
    %x: tensor<4xf32>, %y: tensor<4xf32>
) -> (tensor<2xf32>, tensor<2xf32>) {
  %a = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  %c = stablehlo.slice %x [2:4] : (tensor<4xf32>) -> tensor<2xf32>
  %d = stablehlo.slice %y [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  %e = stablehlo.slice %y [2:4] : (tensor<4xf32>) -> tensor<2xf32>
  %r = stablehlo.subtract %a, %e : tensor<2xf32>
  %s = stablehlo.subtract %c, %d : tensor<2xf32>
  return %r, %s : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_elementwise_before_slices_not_all(
// CHECK:       abs {{.*}} : tensor<2xf32>
// CHECK-NEXT:  abs
func.func @negative_elementwise_before_slices_not_all(%x: tensor<5xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a = stablehlo.slice %x [0:2] : (tensor<5xf32>) -> tensor<2xf32>
  %c = stablehlo.slice %x [2:4] : (tensor<5xf32>) -> tensor<2xf32>
  %r = stablehlo.abs %a : tensor<2xf32>
  %s = stablehlo.abs %c : tensor<2xf32>
  return %r, %s : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_elementwise_before_slices_other_op(
// CHECK:       abs {{.*}} : tensor<2xf32>
// CHECK-NEXT:  negate
func.func @negative_elementwise_before_slices_other_op(%x: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  %c = stablehlo.slice %x [2:4] : (tensor<4xf32>) -> tensor<2xf32>
  %r = stablehlo.abs %a : tensor<2xf32>
  %s = stablehlo.negate %c : tensor<2xf32>
  return %r, %s : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_elementwise_before_slices_signed_zeros(
// CHECK:       multiply {{.*}} : tensor<2xf32>
// CHECK-NEXT:  multiply
func.func @negative_elementwise_before_slices_signed_zeros(%x: tensor<4xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %plus = stablehlo.constant dense<0.0> : tensor<2xf32>
  %minus = stablehlo.constant dense<-0.0> : tensor<2xf32>
  %a = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  %c = stablehlo.slice %x [2:4] : (tensor<4xf32>) -> tensor<2xf32>
  %r = stablehlo.multiply %a, %plus : tensor<2xf32>
  %s = stablehlo.multiply %c, %minus : tensor<2xf32>
  return %r, %s : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_elementwise_before_slices_shared(
// CHECK:       abs {{.*}} : tensor<2xf32>
// CHECK-NEXT:  abs
func.func @negative_elementwise_before_slices_shared(
    %x: tensor<4xf32>
) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %a = stablehlo.slice %x [0:2] : (tensor<4xf32>) -> tensor<2xf32>
  %c = stablehlo.slice %x [2:4] : (tensor<4xf32>) -> tensor<2xf32>
  %r = stablehlo.abs %a : tensor<2xf32>
  %s = stablehlo.abs %c : tensor<2xf32>
  return %r, %s, %c : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_elementwise_before_slices_wider_result(
// CHECK:       convert {{.*}} -> tensor<2xf32>
// CHECK-NEXT:  convert
func.func @negative_elementwise_before_slices_wider_result(%x: tensor<4xi8>) -> (tensor<2xf32>, tensor<2xf32>) {
  %a = stablehlo.slice %x [0:2] : (tensor<4xi8>) -> tensor<2xi8>
  %c = stablehlo.slice %x [2:4] : (tensor<4xi8>) -> tensor<2xi8>
  %r = stablehlo.convert %a : (tensor<2xi8>) -> tensor<2xf32>
  %s = stablehlo.convert %c : (tensor<2xi8>) -> tensor<2xf32>
  return %r, %s : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @concatenate_before_elementwise(
// CHECK:       %[[ALL:.+]] = stablehlo.concatenate %arg0, %arg1
// CHECK-NEXT:  divide {{.*}}, %[[ALL]]
// CHECK-NEXT:  return
func.func @concatenate_before_elementwise(%x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<5xf32> {
  %j = stablehlo.constant dense<2.0> : tensor<2xf32>
  %k = stablehlo.constant dense<2.0> : tensor<3xf32>
  %a = stablehlo.divide %j, %x : tensor<2xf32>
  %c = stablehlo.divide %k, %y : tensor<3xf32>
  %r = stablehlo.concatenate %a, %c, dim = 0 : (tensor<2xf32>, tensor<3xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_before_elementwise_other_splat(
// CHECK:       divide
// CHECK-NEXT:  divide
// CHECK-NEXT:  concatenate
func.func @negative_concatenate_before_elementwise_other_splat(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<4xf32> {
  %j = stablehlo.constant dense<2.0> : tensor<2xf32>
  %k = stablehlo.constant dense<3.0> : tensor<2xf32>
  %a = stablehlo.divide %j, %x : tensor<2xf32>
  %c = stablehlo.divide %k, %y : tensor<2xf32>
  %r = stablehlo.concatenate %a, %c, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_before_elementwise_other_op(
// CHECK-NEXT:  abs
// CHECK-NEXT:  negate
// CHECK-NEXT:  concatenate
func.func @negative_concatenate_before_elementwise_other_op(%x: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<4xf32> {
  %a = stablehlo.abs %x : tensor<2xf32>
  %c = stablehlo.negate %y : tensor<2xf32>
  %r = stablehlo.concatenate %a, %c, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_before_elementwise_shared(
// CHECK-NEXT:  abs
// CHECK-NEXT:  abs
// CHECK-NEXT:  concatenate
func.func @negative_concatenate_before_elementwise_shared(
    %x: tensor<2xf32>, %y: tensor<2xf32>
) -> (tensor<4xf32>, tensor<2xf32>) {
  %a = stablehlo.abs %x : tensor<2xf32>
  %c = stablehlo.abs %y : tensor<2xf32>
  %r = stablehlo.concatenate %a, %c, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %r, %a : tensor<4xf32>, tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_before_elementwise_other_type(
// CHECK-NEXT:  convert
// CHECK-NEXT:  convert
// CHECK-NEXT:  concatenate
func.func @negative_concatenate_before_elementwise_other_type(%x: tensor<2xi8>, %y: tensor<2xi16>) -> tensor<4xf32> {
  %a = stablehlo.convert %x : (tensor<2xi8>) -> tensor<2xf32>
  %c = stablehlo.convert %y : (tensor<2xi16>) -> tensor<2xf32>
  %r = stablehlo.concatenate %a, %c, dim = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_concatenate_before_elementwise_wider_operands(
// CHECK-NEXT:  convert
// CHECK-NEXT:  convert
// CHECK-NEXT:  concatenate
func.func @negative_concatenate_before_elementwise_wider_operands(
    %x: tensor<2xi32>, %y: tensor<2xi32>
) -> tensor<4xi8> {
  %a = stablehlo.convert %x : (tensor<2xi32>) -> tensor<2xi8>
  %c = stablehlo.convert %y : (tensor<2xi32>) -> tensor<2xi8>
  %r = stablehlo.concatenate %a, %c, dim = 0 : (tensor<2xi8>, tensor<2xi8>) -> tensor<4xi8>
  return %r : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_slice_before_elementwise_of_a_top_k(
// CHECK:         stablehlo.negate
// CHECK:         stablehlo.slice
func.func @negative_slice_before_elementwise_of_a_top_k(%x: tensor<4xf32>) -> tensor<1xf32> {
  %values, %places = chlo.top_k(%x, k = 2) : tensor<4xf32> -> (tensor<2xf32>, tensor<2xi32>)
  %n = stablehlo.negate %values : tensor<2xf32>
  %r = stablehlo.slice %n [1:2] : (tensor<2xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
