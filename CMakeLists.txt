# The package is built by pip. This project only gives the lit suite a target:
#   cmake -B build && cmake --build build --target check-mlir-passes
cmake_minimum_required(VERSION 3.20)
project(mlir-passes LANGUAGES NONE)

find_package(MlirPasses CONFIG REQUIRED PATHS "${PROJECT_SOURCE_DIR}/cmake" NO_DEFAULT_PATH)
mlir_passes_add_lit_tests(check-mlir-passes test)
