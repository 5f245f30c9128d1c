// RUN: opt-tool --simplify --only=composite %s | FileCheck %s

func.func private @cosine(%x: tensor<3xf32>) -> tensor<3xf32> {
  %r = stablehlo.cosine %x : tensor<3xf32>
  return %r : tensor<3xf32>
}

func.func private @logged(%x: tensor<3xf32>) -> tensor<3xf32> {
  stablehlo.custom_call @log(%x) {has_side_effect = true} : (tensor<3xf32>) -> ()
  return %x : tensor<3xf32>
}

// CHECK-LABEL: func.func @composite_twin(
// CHECK-NEXT:    %[[C:.+]] = stablehlo.composite
// CHECK-NEXT:    %[[R:.+]] = stablehlo.atan2 %[[C]], %[[C]]
func.func @composite_twin(%x: tensor<3xf32>) -> tensor<3xf32> {
  %a = stablehlo.composite "vendor.cos" %x {decomposition = @cosine} : (tensor<3xf32>) -> tensor<3xf32>
  %b = stablehlo.composite "vendor.cos" %x {decomposition = @cosine} : (tensor<3xf32>) -> tensor<3xf32>
  %r = stablehlo.atan2 %a, %b : tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_other_name_or_operand(
// CHECK-COUNT-3: stablehlo.composite
func.func @negative_other_name_or_operand(%x: tensor<3xf32>, %y: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) {
  %a = stablehlo.composite "vendor.cos" %x {decomposition = @cosine} : (tensor<3xf32>) -> tensor<3xf32>
  %b = stablehlo.composite "vendor.fast_cos" %x {decomposition = @cosine} : (tensor<3xf32>) -> tensor<3xf32>
  %c = stablehlo.composite "vendor.cos" %y {decomposition = @cosine} : (tensor<3xf32>) -> tensor<3xf32>
  return %a, %b, %c : tensor<3xf32>, tensor<3xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_effects(
// CHECK-COUNT-2: stablehlo.composite
func.func @negative_effects(%x: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %a = stablehlo.composite "vendor.log" %x {decomposition = @logged} : (tensor<3xf32>) -> tensor<3xf32>
  %b = stablehlo.composite "vendor.log" %x {decomposition = @logged} : (tensor<3xf32>) -> tensor<3xf32>
  return %a, %b : tensor<3xf32>, tensor<3xf32>
}
