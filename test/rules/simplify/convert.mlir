// RUN: opt-tool --simplify --only=convert --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @convert_identity(
// CHECK-NEXT: return %arg0
func.func @convert_identity(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @convert_of_convert(
// CHECK-NEXT: return %arg0
func.func @convert_of_convert(%x: tensor<4xbf16>) -> tensor<4xbf16> {
  %0 = stablehlo.convert %x : (tensor<4xbf16>) -> tensor<4xf32>
  %1 = stablehlo.convert %0 : (tensor<4xf32>) -> tensor<4xbf16>
  return %1 : tensor<4xbf16>
}

// CHECK-LABEL: func.func @convert_of_convert_truncating(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: return %[[V0]]
func.func @convert_of_convert_truncating(%x: tensor<4xi32>) -> tensor<4xui8> {
  %0 = stablehlo.convert %x : (tensor<4xi32>) -> tensor<4xi16>
  %1 = stablehlo.convert %0 : (tensor<4xi16>) -> tensor<4xui8>
  return %1 : tensor<4xui8>
}

// CHECK-LABEL: func.func @convert_of_convert_in_range(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<255>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @convert_of_convert_in_range(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = stablehlo.constant dense<255> : tensor<4xi32>
  %0 = stablehlo.and %x, %c0 : tensor<4xi32>
  %1 = stablehlo.convert %0 : (tensor<4xi32>) -> tensor<4xbf16>
  %2 = stablehlo.convert %1 : (tensor<4xbf16>) -> tensor<4xi32>
  return %2 : tensor<4xi32>
}

// CHECK-LABEL: func.func @negative_convert_of_convert_out_of_range(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<511>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %[[C0]]
// CHECK-NEXT: %[[V1:.+]] = stablehlo.convert %[[V0]]
// CHECK-NEXT: %[[V2:.+]] = stablehlo.convert %[[V1]]
// CHECK-NEXT: return %[[V2]]
func.func @negative_convert_of_convert_out_of_range(%x: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = stablehlo.constant dense<511> : tensor<4xi32>
  %0 = stablehlo.and %x, %c0 : tensor<4xi32>
  %1 = stablehlo.convert %0 : (tensor<4xi32>) -> tensor<4xbf16>
  %2 = stablehlo.convert %1 : (tensor<4xbf16>) -> tensor<4xi32>
  return %2 : tensor<4xi32>
}

// CHECK-LABEL: func.func @negative_convert_of_convert_narrow_float(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.convert %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_convert_of_convert_narrow_float(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xbf16>
  %1 = stablehlo.convert %0 : (tensor<4xbf16>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_convert_of_convert_other_half(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.convert %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_convert_of_convert_other_half(%x: tensor<4xbf16>) -> tensor<4xf32> {
  %0 = stablehlo.convert %x : (tensor<4xbf16>) -> tensor<4xf16>
  %1 = stablehlo.convert %0 : (tensor<4xf16>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_convert_of_convert_loses_sign(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.convert %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_convert_of_convert_loses_sign(%x: tensor<4xi8>) -> tensor<4xi32> {
  %0 = stablehlo.convert %x : (tensor<4xi8>) -> tensor<4xui8>
  %1 = stablehlo.convert %0 : (tensor<4xui8>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: func.func @negative_convert_of_convert_float_does_not_wrap(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.convert %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_convert_of_convert_float_does_not_wrap(%x: tensor<4xi8>) -> tensor<4xui8> {
  %0 = stablehlo.convert %x : (tensor<4xi8>) -> tensor<4xf32>
  %1 = stablehlo.convert %0 : (tensor<4xf32>) -> tensor<4xui8>
  return %1 : tensor<4xui8>
}

// CHECK-LABEL: func.func @convert_of_iota(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: return %[[V0]]
func.func @convert_of_iota() -> tensor<4xf32> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi32>
  %1 = stablehlo.convert %0 : (tensor<4xi32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_convert_of_iota_too_narrow(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.convert %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_convert_of_iota_too_narrow() -> tensor<4xi2> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi32>
  %1 = stablehlo.convert %0 : (tensor<4xi32>) -> tensor<4xi2>
  return %1 : tensor<4xi2>
}

// CHECK-LABEL: func.func @negative_convert_of_iota_wraps(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.iota dim = 0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.convert %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_convert_of_iota_wraps() -> tensor<4xi32> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi2>
  %1 = stablehlo.convert %0 : (tensor<4xi2>) -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: func.func @round_of_whole_number(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.convert %arg1
// CHECK-NEXT: return %[[V0]], %[[V1]]
func.func @round_of_whole_number(%x: tensor<4xi32>, %y: tensor<4xi32>) -> (tensor<4xf32>, tensor<4xf16>) {
  %0 = stablehlo.convert %x : (tensor<4xi32>) -> tensor<4xf32>
  %1 = stablehlo.ceil %0 : tensor<4xf32>
  %2 = stablehlo.convert %y : (tensor<4xi32>) -> tensor<4xf16>
  %3 = stablehlo.ceil %2 : tensor<4xf16>
  %4 = stablehlo.floor %3 : tensor<4xf16>
  return %1, %4 : tensor<4xf32>, tensor<4xf16>
}

// CHECK-LABEL: func.func @negative_round_of_whole_number_from_float(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.floor %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @negative_round_of_whole_number_from_float(%x: tensor<4xf32>) -> tensor<4xf64> {
  %0 = stablehlo.convert %x : (tensor<4xf32>) -> tensor<4xf64>
  %1 = stablehlo.floor %0 : tensor<4xf64>
  return %1 : tensor<4xf64>
}

// CHECK-LABEL: func.func @bitcast_of_bitcast(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.bitcast_convert %arg0
// CHECK-NEXT: return %[[V0]]
func.func @bitcast_of_bitcast(%x: tensor<4xf32>) -> tensor<4xui32> {
  %0 = stablehlo.bitcast_convert %x : (tensor<4xf32>) -> tensor<4xi32>
  %1 = stablehlo.bitcast_convert %0 : (tensor<4xi32>) -> tensor<4xui32>
  return %1 : tensor<4xui32>
}

// CHECK-LABEL: func.func @reduce_precision_identity(
// CHECK-NEXT: return %arg0
func.func @reduce_precision_identity(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.reduce_precision %x, format = e8m23 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_reduce_precision_identity_drops_bits(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.reduce_precision %arg0, format = e8m22
// CHECK-NEXT: return %[[V0]]
func.func @negative_reduce_precision_identity_drops_bits(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = stablehlo.reduce_precision %x, format = e8m22 : tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_reduce_precision_identity_narrow(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.reduce_precision %arg0, format = e8m7
// CHECK-NEXT: return %[[V0]]
func.func @negative_reduce_precision_identity_narrow(%x: tensor<4xbf16>) -> tensor<4xbf16> {
  %0 = stablehlo.reduce_precision %x, format = e8m7 : tensor<4xbf16>
  return %0 : tensor<4xbf16>
}

// CHECK-LABEL: func.func @unsigned_into_product(
// CHECK-NEXT: %[[M:.+]] = stablehlo.convert %arg0 {{.*}}xi32>
// CHECK-NEXT: %[[W:.+]] = stablehlo.convert %[[M]]
// CHECK-NEXT: stablehlo.dot_general %[[W]]
func.func @unsigned_into_product(%x: tensor<2x3xui8>, %w: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.convert %x : (tensor<2x3xui8>) -> tensor<2x3xf32>
  %r = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @unsigned_into_product_of_integers(
// CHECK-NEXT: %[[M:.+]] = stablehlo.convert %arg0 {{.*}}xui32>
// CHECK-NEXT: %[[W:.+]] = stablehlo.convert %[[M]]
// CHECK-NEXT: stablehlo.dot_general %[[W]]
func.func @unsigned_into_product_of_integers(%x: tensor<2x3xui8>, %w: tensor<3x2xi32>) -> tensor<2x2xi32> {
  %0 = stablehlo.convert %x : (tensor<2x3xui8>) -> tensor<2x3xi32>
  %r = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (tensor<2x3xi32>, tensor<3x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: func.func @unsigned_into_product_boolean(
// CHECK:      %[[W:.+]] = stablehlo.select %arg0
// CHECK-NEXT: stablehlo.dot_general %[[W]]
func.func @unsigned_into_product_boolean(%x: tensor<2x3xi1>, %w: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.convert %x : (tensor<2x3xi1>) -> tensor<2x3xf32>
  %r = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @unsigned_into_product_dynamic(
// CHECK-NEXT: %[[M:.+]] = stablehlo.convert %arg0 {{.*}}xi32>
// CHECK-NEXT: %[[W:.+]] = stablehlo.convert %[[M]]
// CHECK-NEXT: stablehlo.dot_general %[[W]]
func.func @unsigned_into_product_dynamic(%x: tensor<?x3xi1>, %w: tensor<3x2xf32>) -> tensor<?x2xf32> {
  %0 = stablehlo.convert %x : (tensor<?x3xi1>) -> tensor<?x3xf32>
  %r = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (tensor<?x3xf32>, tensor<3x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @negative_unsigned_into_product_signed(
// CHECK-NEXT: %[[W:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: stablehlo.dot_general %[[W]]
func.func @negative_unsigned_into_product_signed(%x: tensor<2x3xi8>, %w: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.convert %x : (tensor<2x3xi8>) -> tensor<2x3xf32>
  %r = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_unsigned_into_product_same_width(
// CHECK-NEXT: %[[W:.+]] = stablehlo.convert %arg0
// CHECK-NEXT: stablehlo.dot_general %[[W]]
func.func @negative_unsigned_into_product_same_width(%x: tensor<2x3xui32>, %w: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.convert %x : (tensor<2x3xui32>) -> tensor<2x3xf32>
  %r = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_convert_of_convert_before_product(
// CHECK-NEXT: %[[M:.+]] = stablehlo.convert %arg0 {{.*}}xi32>
// CHECK-NEXT: %[[W:.+]] = stablehlo.convert %[[M]]
// CHECK-NEXT: stablehlo.dot_general %[[W]]
func.func @negative_convert_of_convert_before_product(%x: tensor<2x3xui8>, %w: tensor<3x2xf32>) -> tensor<2x2xf32> {
  %m = stablehlo.convert %x : (tensor<2x3xui8>) -> tensor<2x3xi32>
  %0 = stablehlo.convert %m : (tensor<2x3xi32>) -> tensor<2x3xf32>
  %r = stablehlo.dot_general %0, %w, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
