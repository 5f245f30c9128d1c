// RUN: opt-tool --simplify --only=chlo --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @chlo_square(
// CHECK-NEXT: stablehlo.multiply %arg0, %arg0
func.func @chlo_square(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = chlo.square %x : tensor<4xf32> -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_chlo_square_complex(
// CHECK-NEXT: chlo.square
func.func @negative_chlo_square_complex(%x: tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>> {
  %0 = chlo.square %x : tensor<4xcomplex<f32>> -> tensor<4xcomplex<f32>>
  return %0 : tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func.func @chlo_tan(
// CHECK-NEXT: stablehlo.tan %arg0
// CHECK-NEXT: chlo.erfc
func.func @chlo_tan(%x: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = chlo.tan %x : tensor<4xf32> -> tensor<4xf32>
  %1 = chlo.erfc %x : tensor<4xf32> -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @chlo_constant(
// CHECK-NEXT: stablehlo.constant dense<[1, 2]>
// CHECK-NEXT: stablehlo.constant dense<(1.000000e+00,2.000000e+00)>
func.func @chlo_constant() -> (tensor<2xi8>, tensor<complex<f32>>) {
  %0 = chlo.constant dense<[1, 2]> : tensor<2xi8>
  %1 = chlo.constant dense<(1.0, 2.0)> : tensor<complex<f32>>
  return %0, %1 : tensor<2xi8>, tensor<complex<f32>>
}

// CHECK-LABEL: func.func @chlo_constant_like(
// CHECK-NEXT: stablehlo.constant dense<0xFF80> : tensor<2xbf16>
// CHECK-NEXT: stablehlo.constant dense<-3> : tensor<2xi8>
// CHECK-NEXT: stablehlo.constant dense<true> : tensor<2xi1>
// CHECK-NEXT: stablehlo.constant dense<(1.000000e+00,-2.000000e+00)>
func.func @chlo_constant_like(%x: tensor<2xf32>)
    -> (tensor<2xbf16>, tensor<2xi8>, tensor<2xi1>, tensor<2xcomplex<f32>>) {
  %0 = "chlo.constant_like"(%x) {value = 0xFF80 : bf16} : (tensor<2xf32>) -> tensor<2xbf16>
  %1 = "chlo.constant_like"(%x) {value = -3 : i8} : (tensor<2xf32>) -> tensor<2xi8>
  %2 = "chlo.constant_like"(%x) {value = true} : (tensor<2xf32>) -> tensor<2xi1>
  %3 = "chlo.constant_like"(%x) {value = #complex.number<:f32 1.0, -2.0>} : (tensor<2xf32>) -> tensor<2xcomplex<f32>>
  return %0, %1, %2, %3 : tensor<2xbf16>, tensor<2xi8>, tensor<2xi1>, tensor<2xcomplex<f32>>
}

// CHECK-LABEL: func.func @negative_chlo_constant_like_dynamic(
// CHECK-NEXT: chlo.constant_like
func.func @negative_chlo_constant_like_dynamic(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = "chlo.constant_like"(%x) {value = 1.0 : f32} : (tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @chlo_fold_next_after(
// CHECK-NEXT: stablehlo.constant dense<0.99999994>
// CHECK-NEXT: return
func.func @chlo_fold_next_after() -> tensor<2xf32> {
  %one = stablehlo.constant dense<1.0> : tensor<2xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<2xf32>
  %0 = chlo.next_after %one, %zero : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @chlo_broadcast(
// CHECK-NEXT: %[[X:.+]] = stablehlo.broadcast_in_dim %arg0, dims = [0, 1]
// CHECK-NEXT: %[[Y:.+]] = stablehlo.broadcast_in_dim %arg1, dims = [1]
// CHECK-NEXT: %[[P:.+]] = stablehlo.compare LT, %[[X]], %[[Y]]
// CHECK-NEXT: %[[D:.+]] = stablehlo.subtract %[[X]], %[[Y]]
// CHECK-NEXT: stablehlo.select %[[P]], %[[D]], %[[Y]]
func.func @chlo_broadcast(%x: tensor<2x1xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = chlo.broadcast_compare %x, %y {comparison_direction = #chlo<comparison_direction LT>}
    : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xi1>
  %1 = chlo.broadcast_subtract %x, %y : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %2 = chlo.broadcast_select %0, %1, %y : (tensor<2x3xi1>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_chlo_broadcast_leading_axis(
// CHECK-NEXT: chlo.broadcast_add
func.func @negative_chlo_broadcast_leading_axis(%x: tensor<2x2xi8>, %y: tensor<2xi8>) -> tensor<2x2xi8> {
  %0 = chlo.broadcast_add %x, %y {broadcast_dimensions = array<i64: 0>}
    : (tensor<2x2xi8>, tensor<2xi8>) -> tensor<2x2xi8>
  return %0 : tensor<2x2xi8>
}

// CHECK-LABEL: func.func @negative_chlo_broadcast_dynamic(
// CHECK-NEXT: chlo.broadcast_add
func.func @negative_chlo_broadcast_dynamic(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = chlo.broadcast_add %x, %y : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_chlo_broadcast_sizes_conflict(
// CHECK-NEXT:    chlo.broadcast_add
func.func @negative_chlo_broadcast_sizes_conflict(%x: tensor<2x3xf32>, %y: tensor<4xf32>) -> tensor<2x4xf32> {
  %0 = chlo.broadcast_add %x, %y : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}
