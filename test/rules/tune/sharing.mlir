// RUN: opt-tool --simplify --backend=%S/slow_routines.toml --only=factor-before-loop,inline-solver %s | FileCheck %s

// CHECK-LABEL: func.func @factor_before_loop(
// CHECK:         @lapack_spotrf_ffi
// CHECK:         stablehlo.while
// CHECK-NOT:     lapack
func.func @factor_before_loop(%a: tensor<16x16xf32>, %x: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %r:2 = stablehlo.while(%i = %zero, %y = %x) : tensor<i32>, tensor<16x16xf32>
  cond {
    %end = stablehlo.constant dense<9> : tensor<i32>
    %more = stablehlo.compare LT, %i, %end : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  } do {
    %one = stablehlo.constant dense<1> : tensor<i32>
    %j = stablehlo.add %i, %one : tensor<i32>
    %f:2 = stablehlo.custom_call @lapack_spotrf_ffi(%a) {backend_config = "", mhlo.backend_config = {uplo = 76 : ui8}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>]} : (tensor<16x16xf32>) -> (tensor<16x16xf32>, tensor<i32>)
    %z = stablehlo.add %y, %f#0 : tensor<16x16xf32>
    stablehlo.return %j, %z : tensor<i32>, tensor<16x16xf32>
  }
  return %r#1 : tensor<16x16xf32>
}

// CHECK-LABEL: func.func @inline_solver(
// CHECK-COUNT-2: @lapack_spotrf_ffi
func.func @inline_solver(%a: tensor<16x16xf32>, %c: tensor<16x16xf32>) -> (tensor<16x16xf32>, tensor<16x16xf32>) {
  %0 = call @factored(%a) : (tensor<16x16xf32>) -> tensor<16x16xf32>
  %1 = call @factored(%c) : (tensor<16x16xf32>) -> tensor<16x16xf32>
  return %0, %1 : tensor<16x16xf32>, tensor<16x16xf32>
}

func.func @factored(%a: tensor<16x16xf32>) -> tensor<16x16xf32> {
  %f:2 = stablehlo.custom_call @lapack_spotrf_ffi(%a) {backend_config = "", mhlo.backend_config = {uplo = 76 : ui8}, operand_layouts = [dense<[0, 1]> : tensor<2xindex>], result_layouts = [dense<[0, 1]> : tensor<2xindex>, dense<> : tensor<0xindex>], output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [0], operand_index = 0, operand_tuple_indices = []>]} : (tensor<16x16xf32>) -> (tensor<16x16xf32>, tensor<i32>)
  %0 = stablehlo.sine %f#0 : tensor<16x16xf32>
  %1 = stablehlo.sine %0 : tensor<16x16xf32>
  %2 = stablehlo.sine %1 : tensor<16x16xf32>
  %3 = stablehlo.sine %2 : tensor<16x16xf32>
  %4 = stablehlo.sine %3 : tensor<16x16xf32>
  %5 = stablehlo.sine %4 : tensor<16x16xf32>
  %6 = stablehlo.sine %5 : tensor<16x16xf32>
  %7 = stablehlo.sine %6 : tensor<16x16xf32>
  %8 = stablehlo.sine %7 : tensor<16x16xf32>
  %9 = stablehlo.sine %8 : tensor<16x16xf32>
  %10 = stablehlo.sine %9 : tensor<16x16xf32>
  %11 = stablehlo.sine %10 : tensor<16x16xf32>
  %12 = stablehlo.sine %11 : tensor<16x16xf32>
  %13 = stablehlo.sine %12 : tensor<16x16xf32>
  %14 = stablehlo.sine %13 : tensor<16x16xf32>
  %15 = stablehlo.sine %14 : tensor<16x16xf32>
  %16 = stablehlo.sine %15 : tensor<16x16xf32>
  %17 = stablehlo.sine %16 : tensor<16x16xf32>
  %18 = stablehlo.sine %17 : tensor<16x16xf32>
  %19 = stablehlo.sine %18 : tensor<16x16xf32>
  %20 = stablehlo.sine %19 : tensor<16x16xf32>
  %21 = stablehlo.sine %20 : tensor<16x16xf32>
  %22 = stablehlo.sine %21 : tensor<16x16xf32>
  %23 = stablehlo.sine %22 : tensor<16x16xf32>
  %24 = stablehlo.sine %23 : tensor<16x16xf32>
  %25 = stablehlo.sine %24 : tensor<16x16xf32>
  %26 = stablehlo.sine %25 : tensor<16x16xf32>
  %27 = stablehlo.sine %26 : tensor<16x16xf32>
  %28 = stablehlo.sine %27 : tensor<16x16xf32>
  %29 = stablehlo.sine %28 : tensor<16x16xf32>
  %30 = stablehlo.sine %29 : tensor<16x16xf32>
  %31 = stablehlo.sine %30 : tensor<16x16xf32>
  %32 = stablehlo.sine %31 : tensor<16x16xf32>
  %33 = stablehlo.sine %32 : tensor<16x16xf32>
  %34 = stablehlo.sine %33 : tensor<16x16xf32>
  %35 = stablehlo.sine %34 : tensor<16x16xf32>
  %36 = stablehlo.sine %35 : tensor<16x16xf32>
  %37 = stablehlo.sine %36 : tensor<16x16xf32>
  %38 = stablehlo.sine %37 : tensor<16x16xf32>
  %39 = stablehlo.sine %38 : tensor<16x16xf32>
  %40 = stablehlo.sine %39 : tensor<16x16xf32>
  %41 = stablehlo.sine %40 : tensor<16x16xf32>
  return %41 : tensor<16x16xf32>
}
