// RUN: opt-tool --simplify --only=control,case-to-if %s | FileCheck %s

// CHECK-LABEL: func.func @branch_known(
// CHECK-NEXT:    stablehlo.abs
// CHECK-NEXT:    return
func.func @branch_known(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> tensor<4xf32> {
  %c = stablehlo.constant dense<false> : tensor<i1>
  %r = "stablehlo.if"(%c) ({
    %a = stablehlo.negate %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }, {
    %a = stablehlo.abs %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }) : (tensor<i1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @branch_known_out_of_range(
// CHECK-NEXT:    stablehlo.abs
// CHECK-NEXT:    return
func.func @branch_known_out_of_range(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> tensor<4xf32> {
  %c = stablehlo.constant dense<-2> : tensor<i32>
  %r = "stablehlo.case"(%c) ({
    %a = stablehlo.negate %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }, {
    %a = stablehlo.abs %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }) : (tensor<i32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// NO-RUN @branch_known_keeps_effects it has a custom call
// CHECK-LABEL: func.func @branch_known_keeps_effects(
// CHECK-NEXT:    custom_call @print
// CHECK-NEXT:    return
func.func @branch_known_keeps_effects(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> tensor<4xf32> {
  %c = stablehlo.constant dense<0> : tensor<i32>
  %r = "stablehlo.case"(%c) ({
    stablehlo.custom_call @print(%s) {has_side_effect = true} : (tensor<4xf32>) -> ()
    stablehlo.return %x : tensor<4xf32>
  }, {
    %a = stablehlo.abs %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }) : (tensor<i32>) -> tensor<4xf32>
  return %s : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_branch_known_argument(
// CHECK:         stablehlo.if
func.func @negative_branch_known_argument(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> tensor<4xf32> {
  %r = "stablehlo.if"(%p) ({
    %a = stablehlo.negate %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }, {
    %a = stablehlo.abs %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }) : (tensor<i1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @branch_results(
// CHECK:         %[[C:.+]] = stablehlo.constant
// CHECK:         %[[R:[0-9]+]] = "stablehlo.if"
// CHECK:         return %[[R]], %arg1, %[[R]], %[[C]]
func.func @branch_results(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %r:5 = "stablehlo.if"(%p) ({
    %b = stablehlo.constant dense<1.0> : tensor<4xf32>
    %a = stablehlo.negate %x : tensor<4xf32>
    stablehlo.return %a, %s, %a, %x, %b : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
  }, {
    %b = stablehlo.constant dense<1.0> : tensor<4xf32>
    %a = stablehlo.abs %x : tensor<4xf32>
    stablehlo.return %a, %s, %a, %a, %b : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
  }) : (tensor<i1>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>)
  return %r#0, %r#1, %r#2, %r#4 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @branch_results_all_known(
// CHECK-NEXT:    return %arg0
func.func @branch_results_all_known(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> tensor<4xf32> {
  %r = "stablehlo.if"(%p) ({
    stablehlo.return %x : tensor<4xf32>
  }, {
    stablehlo.return %x : tensor<4xf32>
  }) : (tensor<i1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// NO-RUN @negative_branch_results_effect it has a custom call
// CHECK-LABEL: func.func @negative_branch_results_effect(
// CHECK:         stablehlo.if
// CHECK:         custom_call @print
func.func @negative_branch_results_effect(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> tensor<4xf32> {
  %r = "stablehlo.if"(%p) ({
    stablehlo.custom_call @print(%s) {has_side_effect = true} : (tensor<4xf32>) -> ()
    stablehlo.return %x : tensor<4xf32>
  }, {
    stablehlo.return %x : tensor<4xf32>
  }) : (tensor<i1>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_branch_results_differ(
// CHECK:         :2 = "stablehlo.if"
func.func @negative_branch_results_differ(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> (tensor<4xf32>, tensor<4xf32>) {
  %r:2 = "stablehlo.if"(%p) ({
    stablehlo.return %x, %s : tensor<4xf32>, tensor<4xf32>
  }, {
    stablehlo.return %s, %x : tensor<4xf32>, tensor<4xf32>
  }) : (tensor<i1>) -> (tensor<4xf32>, tensor<4xf32>)
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func.func @case_to_if(
// CHECK-NEXT:    "stablehlo.if"(%arg2)
// CHECK-NEXT:    stablehlo.abs
func.func @case_to_if(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> tensor<4xf32> {
  %c = stablehlo.convert %p : (tensor<i1>) -> tensor<i32>
  %r = "stablehlo.case"(%c) ({
    %a = stablehlo.negate %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }, {
    %a = stablehlo.abs %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }) : (tensor<i32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_case_to_if_integer(
// CHECK:         stablehlo.case
func.func @negative_case_to_if_integer(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> tensor<4xf32> {
  %c = stablehlo.convert %k : (tensor<ui2>) -> tensor<i32>
  %r = "stablehlo.case"(%c) ({
    %a = stablehlo.negate %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }, {
    %a = stablehlo.abs %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }) : (tensor<i32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_case_to_if_three_branches(
// CHECK:         stablehlo.case
func.func @negative_case_to_if_three_branches(%x: tensor<4xf32>, %s: tensor<4xf32>, %p: tensor<i1>, %k: tensor<ui2>) -> tensor<4xf32> {
  %c = stablehlo.convert %p : (tensor<i1>) -> tensor<i32>
  %r = "stablehlo.case"(%c) ({
    %a = stablehlo.negate %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }, {
    %a = stablehlo.abs %x : tensor<4xf32>
    stablehlo.return %a : tensor<4xf32>
  }, {
    stablehlo.return %s : tensor<4xf32>
  }) : (tensor<i32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
