// RUN: opt-tool --infer-dim-names --split-input-file --verify-diagnostics %s | FileCheck %s
// RUN: opt-tool --infer-dim-names --simplify --split-input-file --verify-diagnostics %s | FileCheck %s --check-prefix=SIMPLE

// CHECK-LABEL: @elementwise(
// CHECK-SAME:    -> (tensor<2x3xf32> {jax.result_info = "y", mlir_passes.dim_names = ["n", "c"]})
// CHECK-NEXT:    broadcast_in_dim {{.*}} = ["*", "c"]
// CHECK-NEXT:    add {{.*}} = ["n", "c"]
// CHECK-NEXT:    broadcast_multiply {{.*}} = ["n", "c"]
func.func @elementwise(%x: tensor<2x3xf32> {mlir_passes.dim_names = ["n", "*"]}, %b: tensor<3xf32> {mlir_passes.dim_names = ["c"]})
    -> (tensor<2x3xf32> {jax.result_info = "y"}) {
  %0 = stablehlo.broadcast_in_dim %b, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
  %1 = stablehlo.add %x, %0 {mhlo.sharding = "{replicated}"} : tensor<2x3xf32>
  %2 = chlo.broadcast_multiply %1, %b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: @movement(
// CHECK-NEXT:    transpose {{.*}} = ["one", "n", "h", "w"]
// CHECK-NEXT:    reshape {{.*}} = ["n", "h", "w"]
// CHECK-NEXT:    slice {{.*}} = ["n", "h", "w"]
// CHECK-NEXT:    concatenate {{.*}} = ["n", "h", "w"]
// CHECK-NEXT:    reshape {{.*}} = ["n", "*"]
func.func @movement(%x: tensor<2x1x3x4xf32> {mlir_passes.dim_names = ["n", "one", "h", "w"]}) -> tensor<3x12xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 0, 2, 3] : (tensor<2x1x3x4xf32>) -> tensor<1x2x3x4xf32>
  %1 = stablehlo.reshape %0 : (tensor<1x2x3x4xf32>) -> tensor<2x3x4xf32>
  %2 = stablehlo.slice %1 [0:1, 0:3, 0:4] : (tensor<2x3x4xf32>) -> tensor<1x3x4xf32>
  %3 = stablehlo.concatenate %1, %2, dim = 0 : (tensor<2x3x4xf32>, tensor<1x3x4xf32>) -> tensor<3x3x4xf32>
  %4 = stablehlo.reshape %3 : (tensor<3x3x4xf32>) -> tensor<3x12xf32>
  return %4 : tensor<3x12xf32>
}

// CHECK-LABEL: @reductions(
// CHECK-SAME:    -> (tensor<2xf32> {mlir_passes.dim_names = ["n"]}, tensor<2x1xf32> {mlir_passes.dim_names = ["n", "c"]},
// CHECK-SAME:    tensor<2x5xf32> {mlir_passes.dim_names = ["n", "*"]})
func.func @reductions(%x: tensor<2x3xf32> {mlir_passes.dim_names = ["n", "c"]}, %zero: tensor<f32>)
    -> (tensor<2xf32>, tensor<2x1xf32>, tensor<2x5xf32>) {
  %0 = stablehlo.reduce(%x init: %zero) applies stablehlo.add across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
  %1 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
  %2 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<2xf32>) -> tensor<2x5xf32>
  return %0, %1, %2 : tensor<2xf32>, tensor<2x1xf32>, tensor<2x5xf32>
}

// CHECK-LABEL: @products(
// CHECK-NEXT:    gather{{.*}} = ["n", "t", "embed"]
// CHECK-NEXT:    dot_general {{.*}} = ["n", "t", "out"]
// CHECK-NEXT:    convolution{{.*}} = ["n", "filter", "t"]
func.func @products(%table: tensor<9x4xf32> {mlir_passes.dim_names = ["vocab", "embed"]},
                    %ids: tensor<2x3x1xi32> {mlir_passes.dim_names = ["n", "t", "*"]},
                    %w: tensor<2x4x5xf32> {mlir_passes.dim_names = ["*", "in", "out"]},
                    %k: tensor<1x5x6xf32> {mlir_passes.dim_names = ["tap", "out", "filter"]}) -> tensor<2x6x3xf32> {
  %0 = "stablehlo.gather"(%table, %ids) <{slice_sizes = array<i64: 1, 4>,
      dimension_numbers = #stablehlo.gather<offset_dims = [2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>}>
      : (tensor<9x4xf32>, tensor<2x3x1xi32>) -> tensor<2x3x4xf32>
  %1 = stablehlo.dot_general %0, %w, batching_dims = [0] x [0], contracting_dims = [2] x [1] : (tensor<2x3x4xf32>, tensor<2x4x5xf32>) -> tensor<2x3x5xf32>
  %2 = stablehlo.convolution(%1, %k) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0], window = {}
      {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<2x3x5xf32>, tensor<1x5x6xf32>) -> tensor<2x6x3xf32>
  return %2 : tensor<2x6x3xf32>
}

// -----

// CHECK-LABEL: @calls(
// CHECK-NEXT:    call @flip(%arg0) {mlir_passes.dim_names = ["a", "n"]}
// CHECK-NEXT:    call @flip(%arg1) {mlir_passes.dim_names = ["b", "n"]}
// CHECK-LABEL: private @flip(
// CHECK-NEXT:    transpose {{.*}} = ["*", "n"]
// SIMPLE-LABEL: @calls(
// SIMPLE-NOT:    call
// SIMPLE:        return
func.func @calls(%x: tensor<2x2xf32> {mlir_passes.dim_names = ["n", "a"]}, %y: tensor<2x2xf32> {mlir_passes.dim_names = ["n", "b"]})
    -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %0 = call @flip(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = call @flip(%y) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %1 : tensor<2x2xf32>, tensor<2x2xf32>
}
func.func private @flip(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: @loop(
// CHECK-SAME:    -> (tensor<2x2xf32> {mlir_passes.dim_names = ["n", "c"]})
// CHECK-NEXT:    while{{.*}} = {{\[\[}}"n", "c"], []]
func.func @loop(%x: tensor<2x2xf32> {mlir_passes.dim_names = ["n", "*"]}, %y: tensor<2x2xf32> {mlir_passes.dim_names = ["*", "c"]},
                %go: tensor<i1>) -> tensor<2x2xf32> {
  %0:2 = stablehlo.while(%state = %x, %again = %go) : tensor<2x2xf32>, tensor<i1>
  cond { stablehlo.return %again : tensor<i1> }
  do {
    %1 = stablehlo.add %state, %y : tensor<2x2xf32>
    %2 = stablehlo.not %again : tensor<i1>
    stablehlo.return %1, %2 : tensor<2x2xf32>, tensor<i1>
  }
  return %0#0 : tensor<2x2xf32>
}

// SIMPLE-LABEL: @names_follow_a_rewrite(
// SIMPLE-NEXT:    transpose %arg0, dims = [2, 1, 0] {mlir_passes.dim_names = ["c", "b", "a"]}
// SIMPLE-NEXT:    return
func.func @names_follow_a_rewrite(%x: tensor<2x2x2xf32> {mlir_passes.dim_names = ["a", "b", "c"]}) -> tensor<2x2x2xf32> {
  %0 = stablehlo.transpose %x, dims = [1, 2, 0] : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %1 = stablehlo.transpose %0, dims = [1, 0, 2] : (tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %1 : tensor<2x2x2xf32>
}

// SIMPLE-LABEL: @different_names_are_not_merged(
// SIMPLE-NEXT:    iota {{.*}} = ["row"]
// SIMPLE-NEXT:    iota {{.*}} = ["column"]
func.func @different_names_are_not_merged() -> (tensor<4xi32>, tensor<4xi32>) {
  %0 = stablehlo.iota dim = 0 {mlir_passes.dim_names = ["row"]} : tensor<4xi32>
  %1 = stablehlo.iota dim = 0 {mlir_passes.dim_names = ["column"]} : tensor<4xi32>
  return %0, %1 : tensor<4xi32>, tensor<4xi32>
}

// -----

func.func @loop_that_transposes(%x: tensor<2x2xf32> {mlir_passes.dim_names = ["n", "c"]}, %go: tensor<i1>) -> tensor<2x2xf32> {
  // expected-error @+1 {{cannot carry ['n', 'c'] and ['c', 'n']}}
  %0 = stablehlo.while(%state = %x) : tensor<2x2xf32>
  cond { stablehlo.return %go : tensor<i1> }
  do {
    %1 = stablehlo.transpose %state, dims = [1, 0] : (tensor<2x2xf32>) -> tensor<2x2xf32>
    stablehlo.return %1 : tensor<2x2xf32>
  }
  return %0 : tensor<2x2xf32>
}

// -----

func.func @misaligned(%x: tensor<2x2xf32> {mlir_passes.dim_names = ["n", "*"]}, %y: tensor<2x2xf32> {mlir_passes.dim_names = ["*", "n"]}) -> tensor<2x2xf32> {
  // expected-error @+1 {{cannot combine ['n', '*'] and ['*', 'n']: 'n' is misaligned}}
  %0 = stablehlo.add %x, %y : tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

func.func @duplicate(%x: tensor<2x3xf32> {mlir_passes.dim_names = ["n", "c"]}) -> tensor<2x2xf32> {
  // expected-error @+1 {{cannot multiply ['n', 'c'] and ['n', 'c']: the result has a duplicate name 'n'}}
  %0 = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

func.func @wrong_result(%x: tensor<2xf32> {mlir_passes.dim_names = ["n"]}) -> (tensor<2xf32> {mlir_passes.dim_names = ["c"]}) {
  // expected-error @+1 {{cannot return ['n'] and ['c']}}
  return %x : tensor<2xf32>
}

// -----

// expected-error @+1 {{expected 2 dimension names, found ['n']}}
func.func @too_few(%x: tensor<2x2xf32> {mlir_passes.dim_names = ["n"]}) {
  return
}

// -----

// expected-error @+1 {{dimension names must be a list of strings}}
func.func @not_strings(%x: tensor<2xf32> {mlir_passes.dim_names = [1]}) {
  return
}
