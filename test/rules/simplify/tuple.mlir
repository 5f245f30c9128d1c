// RUN: opt-tool --simplify --only=tuple %s | FileCheck %s

// CHECK-LABEL: func.func @element_of_tuple(
// CHECK-NEXT:    return %arg1
func.func @element_of_tuple(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %t = stablehlo.tuple %x, %y : tuple<tensor<4xf32>, tensor<4xf32>>
  %r = stablehlo.get_tuple_element %t[1] : (tuple<tensor<4xf32>, tensor<4xf32>>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// NO-RUN @tuple_of_elements it takes a tuple
// CHECK-LABEL: func.func @tuple_of_elements(
// CHECK-NEXT:    return %arg0
func.func @tuple_of_elements(%t: tuple<tensor<4xf32>, tensor<4xf32>>) -> (tuple<tensor<4xf32>, tensor<4xf32>>) {
  %a = stablehlo.get_tuple_element %t[0] : (tuple<tensor<4xf32>, tensor<4xf32>>) -> tensor<4xf32>
  %b = stablehlo.get_tuple_element %t[1] : (tuple<tensor<4xf32>, tensor<4xf32>>) -> tensor<4xf32>
  %r = stablehlo.tuple %a, %b : tuple<tensor<4xf32>, tensor<4xf32>>
  return %r : tuple<tensor<4xf32>, tensor<4xf32>>
}

// NO-RUN @negative_tuple_of_elements_swapped it takes a tuple
// CHECK-LABEL: func.func @negative_tuple_of_elements_swapped(
// CHECK:         stablehlo.tuple
func.func @negative_tuple_of_elements_swapped(%t: tuple<tensor<4xf32>, tensor<4xf32>>) -> (tuple<tensor<4xf32>, tensor<4xf32>>) {
  %a = stablehlo.get_tuple_element %t[0] : (tuple<tensor<4xf32>, tensor<4xf32>>) -> tensor<4xf32>
  %b = stablehlo.get_tuple_element %t[1] : (tuple<tensor<4xf32>, tensor<4xf32>>) -> tensor<4xf32>
  %r = stablehlo.tuple %b, %a : tuple<tensor<4xf32>, tensor<4xf32>>
  return %r : tuple<tensor<4xf32>, tensor<4xf32>>
}
