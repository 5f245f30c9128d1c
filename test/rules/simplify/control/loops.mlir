// RUN: opt-tool --simplify --only=control %s | FileCheck %s

// CHECK-LABEL: func.func @while_at_most_once_never(
// CHECK-NEXT:    return %arg0
func.func @while_at_most_once_never(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.constant dense<0> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %s = %x) : tensor<i32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.negate %s : tensor<4xf32>
    stablehlo.return %next, %a : tensor<i32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @while_at_most_once(
// CHECK-NEXT:    %[[R:.+]] = stablehlo.negate %arg0
// CHECK-NEXT:    return %[[R]]
func.func @while_at_most_once(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.constant dense<1> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %s = %x) : tensor<i32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.negate %s : tensor<4xf32>
    stablehlo.return %next, %a : tensor<i32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_while_at_most_once_twice(
// CHECK:         stablehlo.while
func.func @negative_while_at_most_once_twice(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.constant dense<2> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %s = %x) : tensor<i32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.negate %s : tensor<4xf32>
    stablehlo.return %next, %a : tensor<i32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// NO-RUN @negative_while_at_most_once_effect it has a custom call
// CHECK-LABEL: func.func @negative_while_at_most_once_effect(
// CHECK:         stablehlo.while
func.func @negative_while_at_most_once_effect(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.constant dense<0> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %s = %x) : tensor<i32>, tensor<4xf32>
  cond {
    stablehlo.custom_call @print(%s) {has_side_effect = true} : (tensor<4xf32>) -> ()
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.negate %s : tensor<4xf32>
    stablehlo.return %next, %a : tensor<i32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @while_invariant_state(
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}}) :
// CHECK:         stablehlo.add %{{.+}}, %arg1
func.func @while_invariant_state(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %s = %x, %t = %y) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.add %s, %t : tensor<4xf32>
    stablehlo.return %next, %a, %t : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @while_invariant_state_reset(
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}}) :
func.func @while_invariant_state_reset(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %s = %x, %t = %y) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.add %s, %t : tensor<4xf32>
    stablehlo.return %next, %a, %y : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_while_invariant_state_swapped(
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}},{{[^,]*}}) :
func.func @negative_while_invariant_state_swapped(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %s = %x, %t = %y) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.negate %s : tensor<4xf32>
    stablehlo.return %next, %t, %a : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @while_duplicate_state(
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}}) :
func.func @while_duplicate_state(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %s = %x, %t = %x) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.add %s, %t : tensor<4xf32>
    stablehlo.return %next, %a, %a : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @while_duplicate_state_same_step(
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}},{{[^,]*}}) :
func.func @while_duplicate_state_same_step(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:4 = stablehlo.while(%i = %zero, %s = %x, %t = %x, %u = %y) : tensor<i32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.add %s, %y : tensor<4xf32>
    %b = stablehlo.add %t, %y : tensor<4xf32>
    %c = stablehlo.multiply %u, %s : tensor<4xf32>
    %d = stablehlo.add %c, %t : tensor<4xf32>
    stablehlo.return %next, %a, %b, %d : tensor<i32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#3 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_while_duplicate_state_other_start(
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}},{{[^,]*}}) :
func.func @negative_while_duplicate_state_other_start(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %s = %x, %t = %y) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.add %s, %t : tensor<4xf32>
    stablehlo.return %next, %a, %a : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_while_duplicate_state_other_step(
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}},{{[^,]*}}) :
func.func @negative_while_duplicate_state_other_step(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %s = %x, %t = %x) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.subtract %s, %t : tensor<4xf32>
    %b = stablehlo.subtract %t, %y : tensor<4xf32>
    stablehlo.return %next, %a, %b : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @while_dead_state(
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}}) :
// CHECK-NOT:     multiply
// CHECK:         return %{{.+}}#1
func.func @while_dead_state(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %s = %x, %t = %y) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.negate %s : tensor<4xf32>
    %b = stablehlo.multiply %t, %s : tensor<4xf32>
    stablehlo.return %next, %a, %b : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @while_dead_state_through_a_loop(
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}}) :
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}}) :
// CHECK-NOT:     sine
// CHECK:         return %{{.+}}#1
func.func @while_dead_state_through_a_loop(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %s = %x, %t = %y) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %in:3 = stablehlo.while(%j = %zero, %p = %s, %q = %t) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
    cond {
      %more = stablehlo.compare LT, %j, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %more : tensor<i1>
    } do {
      %k = stablehlo.add %j, %one : tensor<i32>
      %a = stablehlo.negate %p : tensor<4xf32>
      %b = stablehlo.sine %q : tensor<4xf32>
      stablehlo.return %k, %a, %b : tensor<i32>, tensor<4xf32>, tensor<4xf32>
    }
    stablehlo.return %next, %in#1, %in#2 : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// NO-RUN @negative_while_dead_state_effect it has a custom call
// CHECK-LABEL: func.func @negative_while_dead_state_effect(
// CHECK:         stablehlo.while({{[^,]*}},{{[^,]*}},{{[^,]*}}) :
func.func @negative_while_dead_state_effect(%x: tensor<4xf32>, %y: tensor<4xf32>, %m: tensor<ui2>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %n = stablehlo.convert %m : (tensor<ui2>) -> tensor<i32>
  %r:3 = stablehlo.while(%i = %zero, %s = %x, %t = %y) : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  cond {
    %go = stablehlo.compare LT, %i, %n : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %next = stablehlo.add %i, %one : tensor<i32>
    %a = stablehlo.negate %s : tensor<4xf32>
    %b = stablehlo.negate %t : tensor<4xf32>
    stablehlo.custom_call @print(%s) {has_side_effect = true} : (tensor<4xf32>) -> ()
    stablehlo.return %next, %a, %b : tensor<i32>, tensor<4xf32>, tensor<4xf32>
  }
  return %r#2 : tensor<4xf32>
}

// CHECK-LABEL: func.func @while_reshaped_state(
// CHECK:         stablehlo.while({{.*}} : tensor<i32>, tensor<1x4xf32>
func.func @while_reshaped_state(%x: tensor<4xf32>, %y: tensor<1x4xf32>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %five = stablehlo.constant dense<5> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %x) : tensor<i32>, tensor<4xf32> cond {
    %go = stablehlo.compare LT, %i, %five : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %row = stablehlo.reshape %h : (tensor<4xf32>) -> tensor<1x4xf32>
    %sum = stablehlo.add %row, %y : tensor<1x4xf32>
    %flat = stablehlo.reshape %sum : (tensor<1x4xf32>) -> tensor<4xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %flat : tensor<i32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}

// CHECK-LABEL: func.func @negative_state_is_also_read_as_it_is(
// CHECK:         stablehlo.while({{.*}} : tensor<i32>, tensor<4xf32>
func.func @negative_state_is_also_read_as_it_is(%x: tensor<4xf32>, %y: tensor<1x4xf32>) -> tensor<4xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %five = stablehlo.constant dense<5> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %h = %x) : tensor<i32>, tensor<4xf32> cond {
    %go = stablehlo.compare LT, %i, %five : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %go : tensor<i1>
  } do {
    %row = stablehlo.reshape %h : (tensor<4xf32>) -> tensor<1x4xf32>
    %sum = stablehlo.add %row, %y : tensor<1x4xf32>
    %flat = stablehlo.reshape %sum : (tensor<1x4xf32>) -> tensor<4xf32>
    %both = stablehlo.multiply %flat, %h : tensor<4xf32>
    %next = stablehlo.add %i, %one : tensor<i32>
    stablehlo.return %next, %both : tensor<i32>, tensor<4xf32>
  }
  return %r#1 : tensor<4xf32>
}
