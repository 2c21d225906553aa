add_library(mote_layout STATIC
  asserts.cpp
  byte_map.cpp
  check.cpp
  compare.cpp
  conditionals.cpp
  doubts.cpp
  explain.cpp
  file_text.cpp
  json_report.cpp
  measure.cpp
  model.cpp
  storage.cpp
  text.cpp
  text_report.cpp
  compile/build.cpp
  compile/child.cpp
  compile/compile_commands.cpp
  compile/compilers.cpp
  compile/flags.cpp
  compile/foreign_headers.cpp
  compile/probe.cpp
  compile/process.cpp
  compile/programs.cpp
  compile/scratch.cpp
  compile/toolchain.cpp
  fix/draft.cpp
  fix/edits.cpp
  fix/search.cpp
  python/dtype.cpp
  python/emit.cpp
  python/literal.cpp
  python/pairing.cpp
  python/struct_format.cpp
  read/defined_types.cpp
  read/die.cpp
  read/kernel_parameters.cpp
  read/object_file.cpp
  read/parameter_table.cpp
  read/record.cpp
  read/type_reader.cpp)
target_link_libraries(mote_layout
  PUBLIC mote_options
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json Threads::Threads Mote::elfutils)
# Its time goes into the compilers that it runs, so a quick build is worth more than quick code.
target_compile_options(mote_layout PRIVATE $<$<CONFIG:Release>:-O1>)

# The checker runs these, so that it works with no environment activated. It needs no CUDA back end.
find_program(MOTE_LAYOUT_NVCC nvcc)
find_program(MOTE_LAYOUT_CLANG NAMES clang++-20 clang++)
cmake_path(GET LIBDW_INCLUDE_DIR PARENT_PATH prefix)
set_source_files_properties(compile/toolchain.cpp PROPERTIES COMPILE_DEFINITIONS
  "MOTE_BUILT_WITH_NVCC=\"${MOTE_LAYOUT_NVCC}\";MOTE_BUILT_WITH_CXX=\"${CMAKE_CXX_COMPILER}\";\
MOTE_BUILT_WITH_CLANG=\"${MOTE_LAYOUT_CLANG}\";MOTE_BUILT_WITH_PREFIX=\"${prefix}\"")
