// RUN: opt-tool --simplify --only=sizes %s | FileCheck %s

// CHECK-LABEL: func.func @size_already_known(
// CHECK:         %[[C:.+]] = arith.constant 6 : index
// CHECK-NEXT:    return %[[C]]
func.func @size_already_known(%x: tensor<?x?x6xf32>) -> index {
  %a = shape.shape_of %x : tensor<?x?x6xf32> -> tensor<3xindex>
  %n = shape.num_elements %a : tensor<3xindex> -> index
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x?x6xf32>
  %p = arith.divui %n, %x0 : index
  %c1 = arith.constant 1 : index
  %x1 = tensor.dim %x, %c1 : tensor<?x?x6xf32>
  %q = arith.divui %p, %x1 : index
  return %q : index
}

// CHECK-LABEL: func.func @size_already_known_from_earlier(
// CHECK-NEXT:    %[[S:.+]] = shape.shape_of %arg0
// CHECK-NEXT:    return %[[S]], %[[S]]
func.func @size_already_known_from_earlier(%x: tensor<?x3xf32>) -> (tensor<2xindex>, tensor<2xindex>) {
  %y = stablehlo.negate %x : tensor<?x3xf32>
  %a = shape.shape_of %x : tensor<?x3xf32> -> tensor<2xindex>
  %c = shape.shape_of %y : tensor<?x3xf32> -> tensor<2xindex>
  return %a, %c : tensor<2xindex>, tensor<2xindex>
}

// CHECK-LABEL: func.func @size_already_known_after_assertion(
// CHECK-NEXT:    %[[N:.+]] = stablehlo.get_dimension_size %arg0
// CHECK:         @shape_assertion
// CHECK-NEXT:    return %[[N]]
func.func @size_already_known_after_assertion(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<i32> {
  %a = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %c = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %p = stablehlo.compare EQ, %c, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%p) {api_version = 2 : i32, error_message = "no", has_side_effect = true} : (tensor<i1>) -> ()
  %n = stablehlo.negate %y : tensor<?xf32>
  %d = stablehlo.get_dimension_size %n, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  return %d : tensor<i32>
}

// CHECK-LABEL: func.func @negative_size_already_known_other_argument(
// CHECK:         arith.subi
func.func @negative_size_already_known_other_argument(%x: tensor<?xf32>, %y: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?xf32>
  %y0 = tensor.dim %y, %c0 : tensor<?xf32>
  %d = arith.subi %x0, %y0 : index
  return %d : index
}

// CHECK-LABEL: func.func @negative_size_already_known_before_assertion(
// CHECK:         stablehlo.subtract
// CHECK:         stablehlo.compare EQ
// CHECK-NEXT:    @shape_assertion
func.func @negative_size_already_known_before_assertion(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<i32> {
  %a = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %c = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %d = stablehlo.subtract %c, %a : tensor<i32>
  %z = stablehlo.constant dense<0> : tensor<i32>
  %p = stablehlo.compare EQ, %d, %z : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%p) {api_version = 2 : i32, error_message = "no", has_side_effect = true} : (tensor<i1>) -> ()
  %q = stablehlo.compare EQ, %c, %a : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%q) {api_version = 2 : i32, error_message = "no", has_side_effect = true} : (tensor<i1>) -> ()
  return %a : tensor<i32>
}

// CHECK-LABEL: func.func @negative_size_already_known_may_be_zero(
// CHECK:         arith.maxsi
func.func @negative_size_already_known_may_be_zero(%x: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?xf32>
  %c1 = arith.constant 1 : index
  %m = arith.maxsi %x0, %c1 : index
  return %m : index
}

// CHECK-LABEL: func.func @size_choice_already_known(
// CHECK-NEXT:    %[[N:.+]] = stablehlo.get_dimension_size
// CHECK:         @shape_assertion
// CHECK-NEXT:    return %[[N]]
func.func @size_choice_already_known(%x: tensor<?xf32>) -> tensor<i32> {
  %a = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %p = stablehlo.compare GE, %a, %one : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%p) {api_version = 2 : i32, error_message = "no", has_side_effect = true} : (tensor<i1>) -> ()
  %m = stablehlo.maximum %a, %one : tensor<i32>
  return %m : tensor<i32>
}

// CHECK-LABEL: func.func @negative_size_choice_already_known_may_wrap(
// CHECK:         stablehlo.maximum
func.func @negative_size_choice_already_known_may_wrap(%x: tensor<?xf32>) -> tensor<i32> {
  %a = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %s = stablehlo.multiply %a, %a : tensor<i32>
  %z = stablehlo.constant dense<0> : tensor<i32>
  %m = stablehlo.maximum %s, %z : tensor<i32>
  return %m : tensor<i32>
}

// CHECK-LABEL: func.func @size_from_source(
// CHECK-NOT:     transpose
// CHECK:         get_dimension_size %arg0, dim = 0
// CHECK-NOT:     transpose
// CHECK:         tensor.dim %arg0
func.func @size_from_source(%x: tensor<?x3xf32>) -> (tensor<i32>, index) {
  %y = stablehlo.transpose %x, dims = [1, 0] : (tensor<?x3xf32>) -> tensor<3x?xf32>
  %a = stablehlo.get_dimension_size %y, dim = 1 : (tensor<3x?xf32>) -> tensor<i32>
  %c1 = arith.constant 1 : index
  %d = tensor.dim %y, %c1 : tensor<3x?xf32>
  return %a, %d : tensor<i32>, index
}

// CHECK-LABEL: func.func @negative_size_from_source_new_size(
// CHECK:         %[[P:.+]] = stablehlo.pad
// CHECK-NEXT:    get_dimension_size %[[P]]
func.func @negative_size_from_source_new_size(%x: tensor<?xf32>) -> tensor<i32> {
  %z = stablehlo.constant dense<0.0> : tensor<f32>
  %y = stablehlo.pad %x, %z, low = [1], high = [0], interior = [0] : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
  %a = stablehlo.get_dimension_size %y, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  return %a : tensor<i32>
}

// CHECK-LABEL: func.func @shape_from_sizes(
// CHECK-NOT:     transpose
// CHECK:         tensor.from_elements
func.func @shape_from_sizes(%x: tensor<?x3xf32>) -> tensor<2xindex> {
  %y = stablehlo.transpose %x, dims = [1, 0] : (tensor<?x3xf32>) -> tensor<3x?xf32>
  %s = shape.shape_of %y : tensor<3x?xf32> -> tensor<2xindex>
  return %s : tensor<2xindex>
}

// CHECK-LABEL: func.func @negative_shape_from_sizes_tensor_is_used(
// CHECK:         shape.shape_of
func.func @negative_shape_from_sizes_tensor_is_used(%x: tensor<?x3xf32>) -> (tensor<3x?xf32>, tensor<2xindex>) {
  %y = stablehlo.transpose %x, dims = [1, 0] : (tensor<?x3xf32>) -> tensor<3x?xf32>
  %s = shape.shape_of %y : tensor<3x?xf32> -> tensor<2xindex>
  return %y, %s : tensor<3x?xf32>, tensor<2xindex>
}

// CHECK-LABEL: func.func @shape_operand_already_known(
// CHECK:         %[[B:.+]] = stablehlo.dynamic_broadcast_in_dim
// CHECK-NEXT:    return %[[B]], %[[B]]
func.func @shape_operand_already_known(%x: tensor<?x3xf32>, %v: tensor<f32>) -> (tensor<?x3xf32>, tensor<?x3xf32>) {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %k3 = stablehlo.constant dense<3> : tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %k3, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %y = stablehlo.negate %x : tensor<?x3xf32>
  %c0 = arith.constant 0 : index
  %y0 = tensor.dim %y, %c0 : tensor<?x3xf32>
  %c3 = arith.constant 3 : index
  %t = tensor.from_elements %y0, %c3 : tensor<2xindex>
  %a = stablehlo.dynamic_broadcast_in_dim %v, %s, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x3xf32>
  %c = stablehlo.dynamic_broadcast_in_dim %v, %t, dims = [] : (tensor<f32>, tensor<2xindex>) -> tensor<?x3xf32>
  return %a, %c : tensor<?x3xf32>, tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_shape_operand_already_known_swapped(
// CHECK:         dynamic_broadcast_in_dim
// CHECK-NEXT:    dynamic_broadcast_in_dim
func.func @negative_shape_operand_already_known_swapped(%x: tensor<?x?xf32>, %v: tensor<f32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %x0 = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x?xf32>) -> tensor<i32>
  %x0v = stablehlo.reshape %x0 : (tensor<i32>) -> tensor<1xi32>
  %x1 = stablehlo.get_dimension_size %x, dim = 1 : (tensor<?x?xf32>) -> tensor<i32>
  %x1v = stablehlo.reshape %x1 : (tensor<i32>) -> tensor<1xi32>
  %s = stablehlo.concatenate %x0v, %x1v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %t = stablehlo.concatenate %x1v, %x0v, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %a = stablehlo.dynamic_broadcast_in_dim %v, %s, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x?xf32>
  %c = stablehlo.dynamic_broadcast_in_dim %v, %t, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %a, %c : tensor<?x?xf32>, tensor<?x?xf32>
}

// CHECK-LABEL: func.func @constraint_already_met(
// CHECK-NEXT:    %[[N:.+]] = stablehlo.negate %arg0
// CHECK-NEXT:    return %[[N]]
func.func @constraint_already_met(%x: tensor<?x3xf32>, %y: tensor<1x3xf32>) -> tensor<?x3xf32> {
  %s = shape.shape_of %x : tensor<?x3xf32> -> tensor<2xindex>
  %t = shape.shape_of %y : tensor<1x3xf32> -> tensor<2xindex>
  %w = shape.cstr_broadcastable %s, %t : tensor<2xindex>, tensor<2xindex>
  %r = shape.assuming %w -> (tensor<?x3xf32>) {
    %n = stablehlo.negate %x : tensor<?x3xf32>
    shape.assuming_yield %n : tensor<?x3xf32>
  }
  return %r : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @constraint_already_met_by_earlier_check(
// CHECK:         %[[W:.+]] = shape.cstr_broadcastable
// CHECK-NOT:     cstr_broadcastable
// CHECK:         shape.assuming %[[W]]
// CHECK-NOT:     cstr_broadcastable
// CHECK:         shape.assuming %[[W]]
func.func @constraint_already_met_by_earlier_check(%x: tensor<?x3xf32>, %y: tensor<?x1xf32>) -> (tensor<?x3xf32>, tensor<?x1xf32>) {
  %s = shape.shape_of %x : tensor<?x3xf32> -> tensor<2xindex>
  %t = shape.shape_of %y : tensor<?x1xf32> -> tensor<2xindex>
  %w = shape.cstr_broadcastable %s, %t : tensor<2xindex>, tensor<2xindex>
  %r = shape.assuming %w -> (tensor<?x3xf32>) {
    %n = stablehlo.negate %x : tensor<?x3xf32>
    shape.assuming_yield %n : tensor<?x3xf32>
  }
  %c0 = arith.constant 0 : index
  %x0 = tensor.dim %x, %c0 : tensor<?x3xf32>
  %c1 = arith.constant 1 : index
  %u = tensor.from_elements %x0, %c1 : tensor<2xindex>
  %v = shape.cstr_broadcastable %t, %u : tensor<2xindex>, tensor<2xindex>
  %q = shape.assuming %v -> (tensor<?x1xf32>) {
    %m = stablehlo.abs %y : tensor<?x1xf32>
    shape.assuming_yield %m : tensor<?x1xf32>
  }
  return %r, %q : tensor<?x3xf32>, tensor<?x1xf32>
}

// CHECK-LABEL: func.func @negative_constraint_already_met_two_unknowns(
// CHECK:         shape.cstr_broadcastable
// CHECK-NEXT:    shape.assuming
func.func @negative_constraint_already_met_two_unknowns(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %s = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %t = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %w = shape.cstr_broadcastable %s, %t : tensor<1xindex>, tensor<1xindex>
  %r = shape.assuming %w -> (tensor<?xf32>) {
    %n = stablehlo.negate %x : tensor<?xf32>
    shape.assuming_yield %n : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_constraint_already_met_unknown_and_number(
// CHECK:         shape.cstr_broadcastable
// CHECK-NEXT:    shape.assuming
func.func @negative_constraint_already_met_unknown_and_number(%x: tensor<?xf32>, %y: tensor<3xf32>) -> tensor<?xf32> {
  %s = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %c3 = arith.constant 3 : index
  %t = tensor.from_elements %c3 : tensor<1xindex>
  %w = shape.cstr_broadcastable %s, %t : tensor<1xindex>, tensor<1xindex>
  %r = shape.assuming %w -> (tensor<?xf32>) {
    %n = stablehlo.negate %x : tensor<?xf32>
    shape.assuming_yield %n : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_constraint_already_met_one_is_not_equal(
// CHECK:         shape.cstr_eq
// CHECK-NEXT:    shape.assuming
func.func @negative_constraint_already_met_one_is_not_equal(%x: tensor<?xf32>) -> tensor<?xf32> {
  %s = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %c1 = arith.constant 1 : index
  %t = tensor.from_elements %c1 : tensor<1xindex>
  %w = shape.cstr_eq %s, %t : tensor<1xindex>, tensor<1xindex>
  %r = shape.assuming %w -> (tensor<?xf32>) {
    %n = stablehlo.negate %x : tensor<?xf32>
    shape.assuming_yield %n : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @assuming_all_of_true(
// CHECK:         %[[W:.+]] = shape.cstr_broadcastable
// CHECK-NEXT:    shape.assuming %[[W]]
func.func @assuming_all_of_true(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %s = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %t = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %v = shape.cstr_eq %s, %s : tensor<1xindex>, tensor<1xindex>
  %w = shape.cstr_broadcastable %s, %t : tensor<1xindex>, tensor<1xindex>
  %a = shape.assuming_all %v, %w
  %r = shape.assuming %a -> (tensor<?xf32>) {
    %n = stablehlo.negate %x : tensor<?xf32>
    shape.assuming_yield %n : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @negative_assuming_true_false_witness(
// CHECK:         shape.assuming
func.func @negative_assuming_true_false_witness(%x: tensor<?xf32>) -> tensor<?xf32> {
  %w = shape.const_witness false
  %r = shape.assuming %w -> (tensor<?xf32>) {
    %n = stablehlo.negate %x : tensor<?xf32>
    shape.assuming_yield %n : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @size_without_tensor(
// CHECK-NOT:     stablehlo.concatenate
// CHECK:         arith.addi
func.func @size_without_tensor(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<1xindex> {
  %c0 = arith.constant 0 : index
  %0 = stablehlo.concatenate %x, %y, dim = 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  %2 = tensor.from_elements %1 : tensor<1xindex>
  return %2 : tensor<1xindex>
}
