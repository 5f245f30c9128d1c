// RUN: opt-tool --simplify --backend=%S/small_ops.toml --only=tune-rounds %s | FileCheck %s

// CHECK-LABEL: func.func @unroll_rounds(
// CHECK-NOT:     stablehlo.while
// CHECK:         return
func.func @unroll_rounds(%arg0: tensor<8xi32>) -> (tensor<8xi32>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8xi32>
  cond {
    %c_1 = stablehlo.constant dense<3> : tensor<i32>
    %2 = stablehlo.compare LT, %iterArg, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %2 : tensor<i1>
  } do {
    %c_1 = stablehlo.constant dense<1> : tensor<i32>
    %c_2 = stablehlo.constant dense<3> : tensor<8xi32>
    %2 = stablehlo.shift_left %iterArg_0, %c_2 : tensor<8xi32>
    %3 = stablehlo.xor %iterArg_0, %2 : tensor<8xi32>
    %4 = stablehlo.broadcast_in_dim %iterArg, dims = [] : (tensor<i32>) -> tensor<8xi32>
    %5 = stablehlo.add %3, %4 : tensor<8xi32>
    %6 = stablehlo.add %iterArg, %c_1 : tensor<i32>
    stablehlo.return %6, %5 : tensor<i32>, tensor<8xi32>
  }
  %1 = stablehlo.negate %0#1 : tensor<8xi32>
  return %1 : tensor<8xi32>
}

// CHECK-LABEL: func.func @negative_many_trips(
// CHECK:         stablehlo.while
// CHECK:         return
func.func @negative_many_trips(%arg0: tensor<8xi32>) -> (tensor<8xi32>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<8xi32>
  cond {
    %c_1 = stablehlo.constant dense<9> : tensor<i32>
    %1 = stablehlo.compare LT, %iterArg, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %c_1 = stablehlo.constant dense<1> : tensor<i32>
    %c_2 = stablehlo.constant dense<3> : tensor<8xi32>
    %1 = stablehlo.shift_left %iterArg_0, %c_2 : tensor<8xi32>
    %2 = stablehlo.xor %iterArg_0, %1 : tensor<8xi32>
    %3 = stablehlo.broadcast_in_dim %iterArg, dims = [] : (tensor<i32>) -> tensor<8xi32>
    %4 = stablehlo.add %2, %3 : tensor<8xi32>
    %5 = stablehlo.add %iterArg, %c_1 : tensor<i32>
    stablehlo.return %5, %4 : tensor<i32>, tensor<8xi32>
  }
  return %0#1 : tensor<8xi32>
}

// CHECK-LABEL: func.func @negative_more_than_elementwise_work(
// CHECK:         stablehlo.while
// CHECK:         return
func.func @negative_more_than_elementwise_work(%arg0: tensor<4x4xi32>) -> (tensor<4x4xi32>) {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %0:2 = stablehlo.while(%iterArg = %c, %iterArg_0 = %arg0) : tensor<i32>, tensor<4x4xi32>
  cond {
    %c_1 = stablehlo.constant dense<3> : tensor<i32>
    %1 = stablehlo.compare LT, %iterArg, %c_1, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  } do {
    %c_1 = stablehlo.constant dense<1> : tensor<i32>
    %1 = stablehlo.dot_general %iterArg_0, %iterArg_0, contracting_dims = [1] x [0] : (tensor<4x4xi32>, tensor<4x4xi32>) -> tensor<4x4xi32>
    %2 = stablehlo.add %iterArg, %c_1 : tensor<i32>
    stablehlo.return %2, %1 : tensor<i32>, tensor<4x4xi32>
  }
  return %0#1 : tensor<4x4xi32>
}

// CHECK-LABEL: func.func @negative_unknown_trips(
// CHECK:         stablehlo.while
// CHECK:         return
func.func @negative_unknown_trips(%arg0: tensor<8xi32>, %arg1: tensor<i32>) -> (tensor<8xi32>) {
  %c = stablehlo.constant dense<3> : tensor<i32>
  %0 = stablehlo.and %arg1, %c : tensor<i32>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1:2 = stablehlo.while(%iterArg = %c_0, %iterArg_1 = %arg0) : tensor<i32>, tensor<8xi32>
  cond {
    %2 = stablehlo.compare LT, %iterArg, %0, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %2 : tensor<i1>
  } do {
    %c_2 = stablehlo.constant dense<1> : tensor<i32>
    %2 = stablehlo.add %iterArg, %c_2 : tensor<i32>
    %c_3 = stablehlo.constant dense<3> : tensor<8xi32>
    %3 = stablehlo.shift_left %iterArg_1, %c_3 : tensor<8xi32>
    %4 = stablehlo.xor %iterArg_1, %3 : tensor<8xi32>
    %5 = stablehlo.broadcast_in_dim %iterArg, dims = [] : (tensor<i32>) -> tensor<8xi32>
    %6 = stablehlo.add %4, %5 : tensor<8xi32>
    stablehlo.return %2, %6 : tensor<i32>, tensor<8xi32>
  }
  return %1#1 : tensor<8xi32>
}
