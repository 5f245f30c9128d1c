// RUN: opt-tool --simplify --only=logic --numerics=exact %s | FileCheck %s

// CHECK-LABEL: func.func @and_all_ones(
// CHECK-NEXT: return %arg0
func.func @and_all_ones(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<-1> : tensor<4xi8>
  %0 = stablehlo.and %c0, %x : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_and_all_ones_one(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_and_all_ones_one(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<1> : tensor<4xi8>
  %0 = stablehlo.and %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @and_zero(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<false>
// CHECK-NEXT: return %[[C0]]
func.func @and_zero(%p: tensor<4xi1>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<false> : tensor<4xi1>
  %0 = stablehlo.and %p, %c0 : tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @or_all_ones(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<255>
// CHECK-NEXT: return %[[C0]]
func.func @or_all_ones(%x: tensor<4xui8>) -> tensor<4xui8> {
  %c0 = stablehlo.constant dense<255> : tensor<4xui8>
  %0 = stablehlo.or %x, %c0 : tensor<4xui8>
  return %0 : tensor<4xui8>
}

// CHECK-LABEL: func.func @negative_or_all_ones_one(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<1>
// CHECK-NEXT: %[[V0:.+]] = stablehlo.or %arg0, %[[C0]]
// CHECK-NEXT: return %[[V0]]
func.func @negative_or_all_ones_one(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<1> : tensor<4xi8>
  %0 = stablehlo.or %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @or_zero(
// CHECK-NEXT: return %arg0
func.func @or_zero(%p: tensor<4xi1>) -> tensor<4xi1> {
  %c0 = stablehlo.constant dense<false> : tensor<4xi1>
  %0 = stablehlo.or %c0, %p : tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @xor_all_ones(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.not %arg0
// CHECK-NEXT: return %[[V0]]
func.func @xor_all_ones(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<-1> : tensor<4xi8>
  %0 = stablehlo.xor %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @xor_zero(
// CHECK-NEXT: return %arg0
func.func @xor_zero(%x: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = stablehlo.constant dense<0> : tensor<4xi8>
  %0 = stablehlo.xor %x, %c0 : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @not_not(
// CHECK-NEXT: return %arg0
func.func @not_not(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.not %x : tensor<4xi8>
  %1 = stablehlo.not %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @and_self(
// CHECK-NEXT: return %arg0
func.func @and_self(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.and %x, %x : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @or_self(
// CHECK-NEXT: return %arg0
func.func @or_self(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.or %x, %x : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @xor_self(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: return %[[C0]]
func.func @xor_self(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.xor %x, %x : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @and_complement(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<0>
// CHECK-NEXT: return %[[C0]]
func.func @and_complement(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.not %x : tensor<4xi8>
  %1 = stablehlo.and %0, %x : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @or_complement(
// CHECK-NEXT: %[[C0:.+]] = stablehlo.constant dense<-1>
// CHECK-NEXT: return %[[C0]]
func.func @or_complement(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.not %x : tensor<4xi8>
  %1 = stablehlo.or %x, %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @and_repeated(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @and_repeated(%y: tensor<4xi8>, %x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.and %y, %x : tensor<4xi8>
  %1 = stablehlo.and %0, %x : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @or_repeated(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.or %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @or_repeated(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.or %x, %y : tensor<4xi8>
  %1 = stablehlo.or %x, %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @xor_repeated(
// CHECK-NEXT: return %arg0
func.func @xor_repeated(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.xor %x, %y : tensor<4xi8>
  %1 = stablehlo.xor %0, %y : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @and_absorbs_or(
// CHECK-NEXT: return %arg0
func.func @and_absorbs_or(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.or %y, %x : tensor<4xi8>
  %1 = stablehlo.and %x, %0 : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @or_absorbs_and(
// CHECK-NEXT: return %arg0
func.func @or_absorbs_and(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.and %x, %y : tensor<4xi8>
  %1 = stablehlo.or %0, %x : tensor<4xi8>
  return %1 : tensor<4xi8>
}

// CHECK-LABEL: func.func @and_drops_complement(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @and_drops_complement(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.not %x : tensor<4xi8>
  %1 = stablehlo.or %0, %y : tensor<4xi8>
  %2 = stablehlo.and %x, %1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @or_drops_complement(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.or %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @or_drops_complement(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.not %x : tensor<4xi8>
  %1 = stablehlo.and %y, %0 : tensor<4xi8>
  %2 = stablehlo.or %x, %1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @and_of_nots(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.or %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.not %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @and_of_nots(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.not %x : tensor<4xi8>
  %1 = stablehlo.not %y : tensor<4xi8>
  %2 = stablehlo.and %0, %1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_and_of_nots_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.not %arg0
// CHECK-NEXT: %[[V1:.+]] = stablehlo.not %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.and %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]], %[[V0]]
func.func @negative_and_of_nots_shared(%x: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = stablehlo.not %x : tensor<4xi8>
  %1 = stablehlo.not %y : tensor<4xi8>
  %2 = stablehlo.and %0, %1 : tensor<4xi8>
  return %2, %0 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @or_of_nots(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.not %[[V0]]
// CHECK-NEXT: return %[[V1]]
func.func @or_of_nots(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.not %x : tensor<4xi8>
  %1 = stablehlo.not %y : tensor<4xi8>
  %2 = stablehlo.or %0, %1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @factor_and(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.or %arg0, %arg2
// CHECK-NEXT: %[[V1:.+]] = stablehlo.and %[[V0]], %arg1
// CHECK-NEXT: return %[[V1]]
func.func @factor_and(%x: tensor<4xi8>, %z: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.and %x, %z : tensor<4xi8>
  %1 = stablehlo.and %z, %y : tensor<4xi8>
  %2 = stablehlo.or %0, %1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_factor_and_shared(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %arg1
// CHECK-NEXT: %[[V1:.+]] = stablehlo.and %arg2, %arg1
// CHECK-NEXT: %[[V2:.+]] = stablehlo.or %[[V0]], %[[V1]]
// CHECK-NEXT: return %[[V2]], %[[V1]]
func.func @negative_factor_and_shared(%x: tensor<4xi8>, %z: tensor<4xi8>, %y: tensor<4xi8>) -> (tensor<4xi8>, tensor<4xi8>) {
  %0 = stablehlo.and %x, %z : tensor<4xi8>
  %1 = stablehlo.and %y, %z : tensor<4xi8>
  %2 = stablehlo.or %0, %1 : tensor<4xi8>
  return %2, %1 : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @factor_or(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %arg2
// CHECK-NEXT: %[[V1:.+]] = stablehlo.or %[[V0]], %arg1
// CHECK-NEXT: return %[[V1]]
func.func @factor_or(%x: tensor<4xi8>, %z: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.or %x, %z : tensor<4xi8>
  %1 = stablehlo.or %y, %z : tensor<4xi8>
  %2 = stablehlo.and %0, %1 : tensor<4xi8>
  return %2 : tensor<4xi8>
}

// CHECK-LABEL: func.func @bool_add_to_or(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.or %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @bool_add_to_or(%p: tensor<4xi1>, %q: tensor<4xi1>) -> tensor<4xi1> {
  %0 = stablehlo.add %p, %q : tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @negative_bool_add_to_or_integer(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.add %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @negative_bool_add_to_or_integer(%x: tensor<4xi8>, %y: tensor<4xi8>) -> tensor<4xi8> {
  %0 = stablehlo.add %x, %y : tensor<4xi8>
  return %0 : tensor<4xi8>
}

// CHECK-LABEL: func.func @bool_max_to_or(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.or %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @bool_max_to_or(%p: tensor<4xi1>, %q: tensor<4xi1>) -> tensor<4xi1> {
  %0 = stablehlo.maximum %p, %q : tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @bool_mul_to_and(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @bool_mul_to_and(%p: tensor<4xi1>, %q: tensor<4xi1>) -> tensor<4xi1> {
  %0 = stablehlo.multiply %p, %q : tensor<4xi1>
  return %0 : tensor<4xi1>
}

// CHECK-LABEL: func.func @bool_min_to_and(
// CHECK-NEXT: %[[V0:.+]] = stablehlo.and %arg0, %arg1
// CHECK-NEXT: return %[[V0]]
func.func @bool_min_to_and(%p: tensor<4xi1>, %q: tensor<4xi1>) -> tensor<4xi1> {
  %0 = stablehlo.minimum %p, %q : tensor<4xi1>
  return %0 : tensor<4xi1>
}
