// RUN: opt-tool --simplify --only=sharding %s | FileCheck %s

sdy.mesh @mesh = <["a"=2]>

// CHECK-LABEL: func.func @sharding_already_holds(
// CHECK-NEXT:    %[[S:.+]] = stablehlo.sine %arg0
// CHECK-NEXT:    %[[C:.+]] = stablehlo.cosine %[[S]]
// CHECK-NEXT:    %[[T:.+]] = stablehlo.tanh %[[C]]
// CHECK-NEXT:    %[[R:.+]] = sdy.sharding_constraint %[[T]] <@mesh, [{}]>
// CHECK-NEXT:    return %[[R]]
func.func @sharding_already_holds(%x: tensor<4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"a"}]>}) -> tensor<4xf32> {
  %same = sdy.sharding_constraint %x <@mesh, [{"a"}]> : tensor<4xf32>
  %s = stablehlo.sine %same : tensor<4xf32>
  %c = stablehlo.cosine %s : tensor<4xf32>
  %t = stablehlo.tanh %c : tensor<4xf32>
  %whole = sdy.sharding_constraint %t <@mesh, [{}]> : tensor<4xf32>
  %again = sdy.reshard %whole <@mesh, [{}]> : tensor<4xf32>
  return %again : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_another_sharding(
// CHECK-NEXT:    sdy.sharding_constraint
func.func @negative_another_sharding(%x: tensor<4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"a"}]>}) -> tensor<4xf32> {
  %r = sdy.sharding_constraint %x <@mesh, [{}]> : tensor<4xf32>
  %s = stablehlo.sine %r : tensor<4xf32>
  %c = stablehlo.cosine %s : tensor<4xf32>
  return %c : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_open_dimension(
// CHECK-NEXT:    sdy.sharding_constraint
func.func @negative_open_dimension(%x: tensor<4xf32> {sdy.sharding = #sdy.sharding<@mesh, [{?}]>}) -> tensor<4xf32> {
  %r = sdy.sharding_constraint %x <@mesh, [{?}]> : tensor<4xf32>
  %s = stablehlo.sine %r : tensor<4xf32>
  %c = stablehlo.cosine %s : tensor<4xf32>
  return %c : tensor<4xf32>
}
