# find_package(MlirPasses CONFIG) finds this file, given -DMlirPasses_DIR=$(opt-tool --cmake-dir).

# The programs of the Python environment that holds this file come before those on the PATH.
set(_mlir_passes_hints "${CMAKE_CURRENT_LIST_DIR}/../../../../../bin" "${CMAKE_CURRENT_LIST_DIR}/../../../../Scripts")
find_program(MLIR_PASSES_OPT_TOOL opt-tool HINTS ${_mlir_passes_hints} DOC "The opt-tool program")
find_program(MLIR_PASSES_LIT lit HINTS ${_mlir_passes_hints} DOC "LLVM's test runner")
unset(_mlir_passes_hints)

if(NOT MLIR_PASSES_OPT_TOOL)
  set(MlirPasses_FOUND FALSE)
  set(MlirPasses_NOT_FOUND_MESSAGE "opt-tool was not found; install mlir-passes, or set MLIR_PASSES_OPT_TOOL")
  return()
endif()

# mlir_passes_simplify(INPUT <file> OUTPUT <file> [LOAD <rules.py>...] [PDL <patterns.mlir>...] [FLAGS <flag>...])
#
# Adds the command that makes OUTPUT, which is relative to the build folder. A target must depend on OUTPUT.
function(mlir_passes_simplify)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "INPUT;OUTPUT" "LOAD;PDL;FLAGS")
  if(NOT arg_INPUT OR NOT arg_OUTPUT OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "mlir_passes_simplify takes one INPUT and one OUTPUT, then LOAD, PDL and FLAGS")
  endif()
  get_filename_component(input "${arg_INPUT}" ABSOLUTE)
  get_filename_component(output "${arg_OUTPUT}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  get_filename_component(output_folder "${output}" DIRECTORY)

  set(flags ${arg_FLAGS})
  set(dependencies "${input}" "${MLIR_PASSES_OPT_TOOL}")
  foreach(keyword LOAD PDL)
    string(TOLOWER "--${keyword}" flag)
    foreach(file IN LISTS arg_${keyword})
      get_filename_component(file "${file}" ABSOLUTE)
      list(APPEND flags "${flag}" "${file}")
      list(APPEND dependencies "${file}")
    endforeach()
  endforeach()

  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}"
    COMMAND "${MLIR_PASSES_OPT_TOOL}" --simplify ${flags} "${input}" -o "${output}"
    DEPENDS ${dependencies}
    COMMENT "Simplifying ${arg_INPUT}"
    VERBATIM)
endfunction()

# mlir_passes_add_lit_tests(<target> <folder>)
#
# Adds a target that runs lit on a folder with a lit.cfg.py. That file finds opt-tool in lit_config.params.
function(mlir_passes_add_lit_tests target folder)
  if(NOT MLIR_PASSES_LIT)
    message(FATAL_ERROR "${target} needs lit; run `pip install lit filecheck`, or set MLIR_PASSES_LIT")
  endif()
  get_filename_component(folder "${folder}" ABSOLUTE)
  add_custom_target(
    ${target}
    COMMAND "${MLIR_PASSES_LIT}" -sv "--param=opt_tool=${MLIR_PASSES_OPT_TOOL}"
            "--param=output=${CMAKE_CURRENT_BINARY_DIR}/${target}-output" "${folder}"
    USES_TERMINAL VERBATIM)
endfunction()
