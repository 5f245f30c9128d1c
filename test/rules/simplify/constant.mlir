// RUN: opt-tool --simplify --only=constant %s | FileCheck %s

// CHECK-LABEL: func.func @empty_result(
// CHECK:         %[[V0:.+]] = stablehlo.constant dense<> : tensor<0xf32>
// CHECK:         return %[[V0]]
func.func @empty_result(%arg0: tensor<4xf32>) -> tensor<0xf32> {
  %0 = stablehlo.slice %arg0 [2:2] : (tensor<4xf32>) -> tensor<0xf32>
  return %0 : tensor<0xf32>
}

// CHECK-LABEL: func.func @negative_empty_result_has_elements(
// CHECK:         stablehlo.slice
func.func @negative_empty_result_has_elements(%arg0: tensor<4xf32>) -> tensor<1xf32> {
  %0 = stablehlo.slice %arg0 [2:3] : (tensor<4xf32>) -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// CHECK-LABEL: func.func @empty_operand(
// CHECK:         %[[V0:.+]] = stablehlo.constant dense<> : tensor<0xf32>
// CHECK:         return %[[V0]]
func.func @empty_operand(%arg0: tensor<0x2xf32>) -> tensor<0xf32> {
  %0 = stablehlo.negate %arg0 : tensor<0x2xf32>
  %1 = stablehlo.reshape %0 : (tensor<0x2xf32>) -> tensor<0xf32>
  return %1 : tensor<0xf32>
}

// CHECK-LABEL: func.func @negative_empty_operand_result_has_elements(
// CHECK:         stablehlo.concatenate
func.func @negative_empty_operand_result_has_elements(%arg0: tensor<0xf32>, %arg1: tensor<2xf32>) -> tensor<2xf32> {
  %0 = stablehlo.concatenate %arg0, %arg1, dim = 0 : (tensor<0xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @ramp_to_iota(
// CHECK:         %[[V0:.+]] = stablehlo.iota dim = 0 : tensor<128xui8>
// CHECK:         return %[[V0]]
func.func @ramp_to_iota() -> tensor<128xui8> {
  %c = stablehlo.constant dense<"0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F606162636465666768696A6B6C6D6E6F707172737475767778797A7B7C7D7E7F"> : tensor<128xui8>
  return %c : tensor<128xui8>
}

// CHECK-LABEL: func.func @negative_ramp_to_iota_short(
// CHECK:         stablehlo.constant
func.func @negative_ramp_to_iota_short() -> tensor<4xi32> {
  %c = stablehlo.constant dense<[0, 1, 2, 3]> : tensor<4xi32>
  return %c : tensor<4xi32>
}

// CHECK-LABEL: func.func @negative_ramp_to_iota_last_differs(
// CHECK:         stablehlo.constant
func.func @negative_ramp_to_iota_last_differs() -> tensor<128xui8> {
  %c = stablehlo.constant dense<"0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F606162636465666768696A6B6C6D6E6F707172737475767778797A7B7C7D7E00"> : tensor<128xui8>
  return %c : tensor<128xui8>
}

// CHECK-LABEL: func.func @negative_ramp_to_iota_negative_zero(
// CHECK:         stablehlo.constant
func.func @negative_ramp_to_iota_negative_zero() -> tensor<128xf16> {
  %cst = stablehlo.constant dense<"0x0080003C0040004200440045004600470048804800498049004A804A004B804B004C404C804CC04C004D404D804DC04D004E404E804EC04E004F404F804FC04F00502050405060508050A050C050E05000512051405160518051A051C051E05100522052405260528052A052C052E05200532053405360538053A053C053E0530054105420543054405450546054705480549054A054B054C054D054E054F0540055105520553055405550556055705580559055A055B055C055D055E055F0550056105620563056405650566056705680569056A056B056C056D056E056F0560057105720573057405750576057705780579057A057B057C057D057E057F057"> : tensor<128xf16>
  return %cst : tensor<128xf16>
}

// CHECK-LABEL: func.func @negative_ramp_to_iota_wraps(
// CHECK:         stablehlo.constant
func.func @negative_ramp_to_iota_wraps() -> tensor<129xi8> {
  %c = stablehlo.constant dense<"0x000102030405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F202122232425262728292A2B2C2D2E2F303132333435363738393A3B3C3D3E3F404142434445464748494A4B4C4D4E4F505152535455565758595A5B5C5D5E5F606162636465666768696A6B6C6D6E6F707172737475767778797A7B7C7D7E7F80"> : tensor<129xi8>
  return %c : tensor<129xi8>
}

// CHECK-LABEL: func.func @iota_of_unit_axis(
// CHECK:         %[[V0:.+]] = stablehlo.constant dense<0> : tensor<2x1xi32>
// CHECK:         return %[[V0]]
func.func @iota_of_unit_axis() -> tensor<2x1xi32> {
  %0 = stablehlo.iota dim = 1 : tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}

// CHECK-LABEL: func.func @negative_iota_of_unit_axis_long(
// CHECK:         stablehlo.iota
func.func @negative_iota_of_unit_axis_long() -> tensor<2x1xi32> {
  %0 = stablehlo.iota dim = 0 : tensor<2x1xi32>
  return %0 : tensor<2x1xi32>
}

// CHECK-LABEL: func.func @reshape_of_iota(
// CHECK:         %[[V0:.+]] = stablehlo.iota dim = 1 : tensor<4x3x1xi32>
// CHECK:         return %[[V0]]
func.func @reshape_of_iota() -> tensor<4x3x1xi32> {
  %0 = stablehlo.iota dim = 2 : tensor<2x2x3xi32>
  %1 = stablehlo.reshape %0 : (tensor<2x2x3xi32>) -> tensor<4x3x1xi32>
  return %1 : tensor<4x3x1xi32>
}

// CHECK-LABEL: func.func @negative_reshape_of_iota_merged(
// CHECK:         stablehlo.iota
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_iota_merged() -> tensor<6xi32> {
  %0 = stablehlo.iota dim = 1 : tensor<2x3xi32>
  %1 = stablehlo.reshape %0 : (tensor<2x3xi32>) -> tensor<6xi32>
  return %1 : tensor<6xi32>
}

// CHECK-LABEL: func.func @negative_reshape_of_iota_split(
// CHECK:         stablehlo.iota
// CHECK:         stablehlo.reshape
func.func @negative_reshape_of_iota_split() -> tensor<2x3xi32> {
  %0 = stablehlo.iota dim = 0 : tensor<6xi32>
  %1 = stablehlo.reshape %0 : (tensor<6xi32>) -> tensor<2x3xi32>
  return %1 : tensor<2x3xi32>
}

// CHECK-LABEL: func.func @broadcast_of_iota(
// CHECK:         %[[V0:.+]] = stablehlo.iota dim = 0 : tensor<3x2x2xf32>
// CHECK:         return %[[V0]]
func.func @broadcast_of_iota() -> tensor<3x2x2xf32> {
  %0 = stablehlo.iota dim = 1 : tensor<2x3xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [2, 0] : (tensor<2x3xf32>) -> tensor<3x2x2xf32>
  return %1 : tensor<3x2x2xf32>
}

// CHECK-LABEL: func.func @transpose_of_iota(
// CHECK:         %[[V0:.+]] = stablehlo.iota dim = 2 : tensor<3x4x2xi32>
// CHECK:         return %[[V0]]
func.func @transpose_of_iota() -> tensor<3x4x2xi32> {
  %0 = stablehlo.iota dim = 0 : tensor<2x3x4xi32>
  %1 = stablehlo.transpose %0, dims = [1, 2, 0] : (tensor<2x3x4xi32>) -> tensor<3x4x2xi32>
  return %1 : tensor<3x4x2xi32>
}

// CHECK-LABEL: func.func @slice_of_iota(
// CHECK:         %[[V0:.+]] = stablehlo.iota dim = 1 : tensor<2x3xi32>
// CHECK:         return %[[V0]]
func.func @slice_of_iota() -> tensor<2x3xi32> {
  %0 = stablehlo.iota dim = 1 : tensor<4x4xi32>
  %1 = stablehlo.slice %0 [1:3, 0:3] : (tensor<4x4xi32>) -> tensor<2x3xi32>
  return %1 : tensor<2x3xi32>
}

// CHECK-LABEL: func.func @slice_of_iota_one_count(
// CHECK:         %[[V0:.+]] = stablehlo.constant dense<2> : tensor<4x1xi32>
// CHECK:         return %[[V0]]
func.func @slice_of_iota_one_count() -> tensor<4x1xi32> {
  %0 = stablehlo.iota dim = 1 : tensor<4x4xi32>
  %1 = stablehlo.slice %0 [0:4, 2:3] : (tensor<4x4xi32>) -> tensor<4x1xi32>
  return %1 : tensor<4x1xi32>
}

// CHECK-LABEL: func.func @negative_slice_of_iota_offset(
// CHECK:         stablehlo.iota
// CHECK:         stablehlo.slice
func.func @negative_slice_of_iota_offset() -> tensor<3xi32> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi32>
  %1 = stablehlo.slice %0 [1:4] : (tensor<4xi32>) -> tensor<3xi32>
  return %1 : tensor<3xi32>
}

// CHECK-LABEL: func.func @negative_slice_of_iota_stride(
// CHECK:         stablehlo.iota
// CHECK:         stablehlo.slice
func.func @negative_slice_of_iota_stride() -> tensor<2xi32> {
  %0 = stablehlo.iota dim = 0 : tensor<4xi32>
  %1 = stablehlo.slice %0 [0:4:2] : (tensor<4xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
