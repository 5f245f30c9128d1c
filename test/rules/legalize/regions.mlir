// RUN: opt-tool --simplify --only=argmax-as-reductions,sort-by-ranks,search-in-signed-steps,capture-once %s | FileCheck %s

// CHECK-LABEL: func.func @argmax_as_reductions(
// CHECK:         applies stablehlo.maximum
// CHECK:         applies stablehlo.minimum
func.func @argmax_as_reductions(%arg0: tensor<2x40xf32>) -> tensor<2xi32> {
  %0 = stablehlo.iota dim = 1 : tensor<2x40xi32>
  %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [1] : (tensor<2x40xf32>, tensor<2x40xi32>, tensor<f32>, tensor<i32>) -> (tensor<2xf32>, tensor<2xi32>)
   reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
    %2 = stablehlo.compare GT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %4 = stablehlo.or %2, %3 : tensor<i1>
    %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %7 = stablehlo.and %5, %6 : tensor<i1>
    %8 = stablehlo.or %4, %7 : tensor<i1>
    %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
    %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
    stablehlo.return %9, %10 : tensor<f32>, tensor<i32>
  }
  return %1#1 : tensor<2xi32>
}

// CHECK-LABEL: func.func @argmax_as_pytorch_writes_it(
// CHECK:         applies stablehlo.maximum
// CHECK:         applies stablehlo.minimum
func.func @argmax_as_pytorch_writes_it(%arg0: tensor<5xi32>) -> tensor<i32> {
  %0 = stablehlo.iota dim = 0 : tensor<5xi32>
  %c = stablehlo.constant dense<-9> : tensor<i32>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1:2 = stablehlo.reduce(%arg0 init: %c), (%0 init: %c_0) across dimensions = [0] : (tensor<5xi32>, tensor<5xi32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
   reducer(%arg1: tensor<i32>, %arg3: tensor<i32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
    %2 = stablehlo.compare GE, %arg1, %arg3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %3 = stablehlo.select %2, %arg1, %arg3 : tensor<i1>, tensor<i32>
    %4 = stablehlo.compare EQ, %arg1, %arg3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %5 = stablehlo.minimum %arg2, %arg4 : tensor<i32>
    %6 = stablehlo.select %2, %arg2, %arg4 : tensor<i1>, tensor<i32>
    %7 = stablehlo.select %4, %5, %6 : tensor<i1>, tensor<i32>
    stablehlo.return %3, %7 : tensor<i32>, tensor<i32>
  }
  return %1#1 : tensor<i32>
}

// CHECK-LABEL: func.func @negative_nan_depends_on_the_order(
// CHECK-NOT:     applies
func.func @negative_nan_depends_on_the_order(%arg0: tensor<5xf32>) -> tensor<i32> {
  %0 = stablehlo.iota dim = 0 : tensor<5xi32>
  %cst = stablehlo.constant dense<-9.000000e+00> : tensor<f32>
  %c = stablehlo.constant dense<0> : tensor<i32>
  %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [0] : (tensor<5xf32>, tensor<5xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
   reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
    %2 = stablehlo.compare GE, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %3 = stablehlo.select %2, %arg1, %arg3 : tensor<i1>, tensor<f32>
    %4 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %5 = stablehlo.minimum %arg2, %arg4 : tensor<i32>
    %6 = stablehlo.select %2, %arg2, %arg4 : tensor<i1>, tensor<i32>
    %7 = stablehlo.select %4, %5, %6 : tensor<i1>, tensor<i32>
    stablehlo.return %3, %7 : tensor<f32>, tensor<i32>
  }
  return %1#1 : tensor<i32>
}

// CHECK-LABEL: func.func @negative_last_of_the_ties(
// CHECK-NOT:     applies
func.func @negative_last_of_the_ties(%arg0: tensor<5xi32>) -> tensor<i32> {
  %0 = stablehlo.iota dim = 0 : tensor<5xi32>
  %c = stablehlo.constant dense<-9> : tensor<i32>
  %c_0 = stablehlo.constant dense<0> : tensor<i32>
  %1:2 = stablehlo.reduce(%arg0 init: %c), (%0 init: %c_0) across dimensions = [0] : (tensor<5xi32>, tensor<5xi32>, tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
   reducer(%arg1: tensor<i32>, %arg3: tensor<i32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
    %2 = stablehlo.compare GT, %arg1, %arg3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %3 = stablehlo.compare EQ, %arg1, %arg3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %4 = stablehlo.compare GT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %5 = stablehlo.and %3, %4 : tensor<i1>
    %6 = stablehlo.or %2, %5 : tensor<i1>
    %7 = stablehlo.select %6, %arg1, %arg3 : tensor<i1>, tensor<i32>
    %8 = stablehlo.select %6, %arg2, %arg4 : tensor<i1>, tensor<i32>
    stablehlo.return %7, %8 : tensor<i32>, tensor<i32>
  }
  return %1#1 : tensor<i32>
}

// CHECK-LABEL: func.func @sort_by_ranks(
// CHECK:         applies stablehlo.add
// CHECK:         is_stable = false
func.func @sort_by_ranks(%arg0: tensor<5x2xi32>, %arg1: tensor<5x2xi32>, %arg2: tensor<5x2xf32>) -> (tensor<5x2xi32>, tensor<5x2xi32>, tensor<5x2xf32>) {
  %0:3 = "stablehlo.sort"(%arg0, %arg1, %arg2) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%arg3: tensor<i32>, %arg4: tensor<i32>, %arg5: tensor<i32>, %arg6: tensor<i32>, %arg7: tensor<f32>, %arg8: tensor<f32>):
    %1 = stablehlo.compare LT, %arg5, %arg6, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %2 = stablehlo.compare LT, %arg3, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %3 = stablehlo.compare EQ, %arg3, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %4 = stablehlo.and %3, %1 : tensor<i1>
    %5 = stablehlo.or %2, %4 : tensor<i1>
    stablehlo.return %5 : tensor<i1>
  }) : (tensor<5x2xi32>, tensor<5x2xi32>, tensor<5x2xf32>) -> (tensor<5x2xi32>, tensor<5x2xi32>, tensor<5x2xf32>)
  return %0#0, %0#1, %0#2 : tensor<5x2xi32>, tensor<5x2xi32>, tensor<5x2xf32>
}

// CHECK-LABEL: func.func @negative_too_many_pairs(
// CHECK-NOT:     applies
func.func @negative_too_many_pairs(%arg0: tensor<5000xi32>, %arg1: tensor<5000xi32>) -> (tensor<5000xi32>, tensor<5000xi32>) {
  %0:2 = "stablehlo.sort"(%arg0, %arg1) <{dimension = 0 : i64, is_stable = true}> ({
  ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>, %arg4: tensor<i32>, %arg5: tensor<i32>):
    %1 = stablehlo.compare LT, %arg2, %arg3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %1 : tensor<i1>
  }) : (tensor<5000xi32>, tensor<5000xi32>) -> (tensor<5000xi32>, tensor<5000xi32>)
  return %0#0, %0#1 : tensor<5000xi32>, tensor<5000xi32>
}

// CHECK-LABEL: func.func @negative_one_key(
// CHECK-NOT:     applies
func.func @negative_one_key(%arg0: tensor<5xf32>, %arg1: tensor<5xi32>) -> (tensor<5xf32>, tensor<5xi32>) {
  %0:2 = "stablehlo.sort"(%arg0, %arg1) <{dimension = 0 : i64, is_stable = false}> ({
  ^bb0(%arg2: tensor<f32>, %arg3: tensor<f32>, %arg4: tensor<i32>, %arg5: tensor<i32>):
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.compare EQ, %arg2, %cst, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %2 = stablehlo.select %1, %cst, %arg2 : tensor<i1>, tensor<f32>
    %3 = stablehlo.compare NE, %arg2, %arg2, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cst_0 = stablehlo.constant dense<0x7FC00000> : tensor<f32>
    %4 = stablehlo.select %3, %cst_0, %2 : tensor<i1>, tensor<f32>
    %5 = stablehlo.compare EQ, %arg3, %cst, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %6 = stablehlo.select %5, %cst, %arg3 : tensor<i1>, tensor<f32>
    %7 = stablehlo.compare NE, %arg3, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %8 = stablehlo.select %7, %cst_0, %6 : tensor<i1>, tensor<f32>
    %9 = stablehlo.compare LT, %4, %8, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %9 : tensor<i1>
  }) : (tensor<5xf32>, tensor<5xi32>) -> (tensor<5xf32>, tensor<5xi32>)
  return %0#0, %0#1 : tensor<5xf32>, tensor<5xi32>
}

// CHECK-LABEL: func.func @search_in_signed_steps(
// CHECK-NOT:     stablehlo.while
// CHECK:         return
func.func @search_in_signed_steps(%table: tensor<5xi32>, %x: tensor<3xi32>) -> tensor<3xui32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %first = stablehlo.constant dense<0> : tensor<3xui32>
  %end = stablehlo.constant dense<5> : tensor<3xui32>
  %r:3 = stablehlo.while(%trip = %zero, %low = %first, %high = %end) : tensor<i32>, tensor<3xui32>, tensor<3xui32>
  cond {
    %trips = stablehlo.constant dense<3> : tensor<i32>
    %goes = stablehlo.compare LT, %trip, %trips, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %two = stablehlo.constant dense<2> : tensor<3xui32>
    %sum = stablehlo.add %low, %high : tensor<3xui32>
    %middle = stablehlo.divide %sum, %two : tensor<3xui32>
    %entry = "stablehlo.gather"(%table, %middle) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<5xi32>, tensor<3xui32>) -> tensor<3xi32>
    %left = stablehlo.compare LE, %x, %entry, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %raised = stablehlo.select %left, %low, %middle : tensor<3xi1>, tensor<3xui32>
    %lowered = stablehlo.select %left, %middle, %high : tensor<3xi1>, tensor<3xui32>
    %next = stablehlo.add %trip, %one : tensor<i32>
    stablehlo.return %next, %raised, %lowered : tensor<i32>, tensor<3xui32>, tensor<3xui32>
  }
  return %r#2 : tensor<3xui32>
}

// CHECK-LABEL: func.func @negative_signed_places(
// CHECK:         stablehlo.while
func.func @negative_signed_places(%table: tensor<5xi32>, %x: tensor<3xi32>) -> tensor<3xi32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %first = stablehlo.constant dense<0> : tensor<3xi32>
  %end = stablehlo.constant dense<5> : tensor<3xi32>
  %r:3 = stablehlo.while(%trip = %zero, %low = %first, %high = %end) : tensor<i32>, tensor<3xi32>, tensor<3xi32>
  cond {
    %trips = stablehlo.constant dense<3> : tensor<i32>
    %goes = stablehlo.compare LT, %trip, %trips, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %goes : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %two = stablehlo.constant dense<2> : tensor<3xi32>
    %sum = stablehlo.add %low, %high : tensor<3xi32>
    %middle = stablehlo.divide %sum, %two : tensor<3xi32>
    %entry = "stablehlo.gather"(%table, %middle) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<5xi32>, tensor<3xi32>) -> tensor<3xi32>
    %left = stablehlo.compare LE, %x, %entry, SIGNED : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
    %raised = stablehlo.select %left, %low, %middle : tensor<3xi1>, tensor<3xi32>
    %lowered = stablehlo.select %left, %middle, %high : tensor<3xi1>, tensor<3xi32>
    %next = stablehlo.add %trip, %one : tensor<i32>
    stablehlo.return %next, %raised, %lowered : tensor<i32>, tensor<3xi32>, tensor<3xi32>
  }
  return %r#2 : tensor<3xi32>
}

// CHECK-LABEL: func.func @capture_once(
// CHECK:         %[[X:.+]] = stablehlo.convert %arg1
// CHECK:         stablehlo.multiply %[[X]], %[[X]]
func.func @capture_once(%i: tensor<i32>, %x: tensor<3xf32>) -> tensor<3xf32> {
  %r = "stablehlo.case"(%i) ({
    %y = stablehlo.multiply %x, %x : tensor<3xf32>
    stablehlo.return %y : tensor<3xf32>
  }, {
    stablehlo.return %x : tensor<3xf32>
  }) : (tensor<i32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_read_once(
// CHECK-NOT:     stablehlo.convert
func.func @negative_read_once(%i: tensor<i32>, %x: tensor<3xf32>) -> tensor<3xf32> {
  %r = "stablehlo.case"(%i) ({
    %y = stablehlo.abs %x : tensor<3xf32>
    stablehlo.return %y : tensor<3xf32>
  }, {
    stablehlo.return %x : tensor<3xf32>
  }) : (tensor<i32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}
