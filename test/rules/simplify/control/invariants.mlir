// RUN: opt-tool --simplify --only=control %s | FileCheck %s

// CHECK-LABEL: func.func @while_invariant_code(
// CHECK:         stablehlo.multiply
// CHECK-NEXT:    stablehlo.sine
// CHECK-NEXT:    stablehlo.while
func.func @while_invariant_code(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %s = %x) : tensor<i32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %c = stablehlo.constant dense<2.0> : tensor<4xf32>
    %e = stablehlo.multiply %y, %c : tensor<4xf32>
    %a = stablehlo.sine %e : tensor<4xf32>
    %b = stablehlo.add %s, %a : tensor<4xf32>
    stablehlo.return %next, %b : tensor<i32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @while_invariant_code_sure_to_run(
// CHECK:         stablehlo.negate
// CHECK-NEXT:    stablehlo.while
func.func @while_invariant_code_sure_to_run(%x: tensor<2000xf32>, %y: tensor<2000xf32>, %m: tensor<ui2>) -> tensor<2000xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.constant dense<2> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %s = %x) : tensor<i32>, tensor<2000xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.negate %y : tensor<2000xf32>
    %b = stablehlo.add %s, %a : tensor<2000xf32>
    stablehlo.return %next, %b : tensor<i32>, tensor<2000xf32>
  }
  return %r#1 : tensor<2000xf32>
}

// CHECK-LABEL: func.func @negative_while_invariant_code_may_not_run(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.negate
func.func @negative_while_invariant_code_may_not_run(%x: tensor<2000xf32>, %y: tensor<2000xf32>, %m: tensor<ui2>) -> tensor<2000xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %s = %x) : tensor<i32>, tensor<2000xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.negate %y : tensor<2000xf32>
    %b = stablehlo.add %s, %a : tensor<2000xf32>
    stablehlo.return %next, %b : tensor<i32>, tensor<2000xf32>
  }
  return %r#1 : tensor<2000xf32>
}

// CHECK-LABEL: func.func @negative_while_invariant_code_grows(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.negate
func.func @negative_while_invariant_code_grows(%x: tensor<2000xf32>, %y: tensor<2000xf32>, %m: tensor<ui2>) -> tensor<2000xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.constant dense<2> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %s = %x) : tensor<i32>, tensor<2000xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %e = stablehlo.iota dim = 0 : tensor<2000xf32>
    %a = stablehlo.negate %e : tensor<2000xf32>
    %b = stablehlo.add %s, %a : tensor<2000xf32>
    stablehlo.return %next, %b : tensor<i32>, tensor<2000xf32>
  }
  return %r#1 : tensor<2000xf32>
}

// CHECK-LABEL: func.func @negative_while_invariant_code_varies(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.multiply
func.func @negative_while_invariant_code_varies(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %s = %x) : tensor<i32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.multiply %s, %y : tensor<4xf32>
    %b = stablehlo.add %s, %a : tensor<4xf32>
    stablehlo.return %next, %b : tensor<i32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_while_invariant_code_divides(
// CHECK:         stablehlo.while
// CHECK:         stablehlo.divide
func.func @negative_while_invariant_code_divides(%x: tensor<4xi32>, %y: tensor<4xi32>, %m: tensor<ui2>) -> tensor<4xi32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %s = %x) : tensor<i32>, tensor<4xi32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.divide %x, %y : tensor<4xi32>
    %b = stablehlo.add %s, %a : tensor<4xi32>
    stablehlo.return %next, %b : tensor<i32>, tensor<4xi32>
  }
  return %r#1 : tensor<4xi32>
}
