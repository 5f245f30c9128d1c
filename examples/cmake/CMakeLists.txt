# cmake -B build -DMlirPasses_DIR=$(opt-tool --cmake-dir) && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(example LANGUAGES NONE)

find_package(MlirPasses CONFIG REQUIRED)

mlir_passes_simplify(
  INPUT model.mlir
  OUTPUT simplified/model.mlir
  LOAD ../own_rules/my_rules.py
  FLAGS --fast-math)
add_custom_target(models ALL DEPENDS simplified/model.mlir)

mlir_passes_add_lit_tests(check-my-rules ../own_rules)
