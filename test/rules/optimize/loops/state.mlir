// RUN: opt-tool --simplify --disable=while-batch-trips %s | FileCheck %s

// CHECK-LABEL: func.func @while_second_counter(
// CHECK-NOT:     stablehlo.while
// CHECK:         stablehlo.constant dense<24>
func.func @while_second_counter(%start: tensor<i32>) -> tensor<i32> {
  %three = stablehlo.constant dense<3> : tensor<i32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<8> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %j = %start) : tensor<i32>, tensor<i32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %further = stablehlo.add %j, %three : tensor<i32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %further : tensor<i32>, tensor<i32>
  }
  return %r#1 : tensor<i32>
}

// CHECK-LABEL: func.func @while_end_of_history(
// CHECK-NOT:     stablehlo.dynamic_update_slice
// CHECK:         return %{{.+}}#1
func.func @while_end_of_history(%x: tensor<8x4xf32>, %start: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<8> : tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %h = %start, %y = %x) : tensor<i32>, tensor<1x4xf32>, tensor<8x4xf32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %new = stablehlo.sine %h : tensor<1x4xf32>
    %put = stablehlo.dynamic_update_slice %y, %new, %i, %zero : (tensor<8x4xf32>, tensor<1x4xf32>, tensor<i32>, tensor<i32>) -> tensor<8x4xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new, %put : tensor<i32>, tensor<1x4xf32>, tensor<8x4xf32>
  }
  %end = stablehlo.slice %r#2 [7:8, 0:4] : (tensor<8x4xf32>) -> tensor<1x4xf32>
  return %end : tensor<1x4xf32>
}

// CHECK-LABEL: func.func @negative_middle_of_history(
// CHECK:         stablehlo.dynamic_update_slice
func.func @negative_middle_of_history(%x: tensor<8x4xf32>, %start: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<8> : tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %h = %start, %y = %x) : tensor<i32>, tensor<1x4xf32>, tensor<8x4xf32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %new = stablehlo.sine %h : tensor<1x4xf32>
    %put = stablehlo.dynamic_update_slice %y, %new, %i, %zero : (tensor<8x4xf32>, tensor<1x4xf32>, tensor<i32>, tensor<i32>) -> tensor<8x4xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new, %put : tensor<i32>, tensor<1x4xf32>, tensor<8x4xf32>
  }
  %end = stablehlo.slice %r#2 [6:7, 0:4] : (tensor<8x4xf32>) -> tensor<1x4xf32>
  return %end : tensor<1x4xf32>
}

// CHECK-LABEL: func.func @while_unroll(
// CHECK-NEXT:    stablehlo.sine
// CHECK-NEXT:    stablehlo.sine
// CHECK-NEXT:    return
func.func @while_unroll(%start: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<2> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %start) : tensor<i32>, tensor<1x4xf32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %new = stablehlo.sine %h : tensor<1x4xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<1x4xf32>
  }
  return %r#1 : tensor<1x4xf32>
}

// CHECK-LABEL: func.func @negative_five_trips(
// CHECK:         stablehlo.while
func.func @negative_five_trips(%start: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %trips = stablehlo.constant dense<5> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %start) : tensor<i32>, tensor<1x4xf32>
  cond {
    %more = stablehlo.compare LT, %i, %trips : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %new = stablehlo.sine %h : tensor<1x4xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %new : tensor<i32>, tensor<1x4xf32>
  }
  return %r#1 : tensor<1x4xf32>
}
