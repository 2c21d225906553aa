# Builds a project's own forces into Mote's kernels (docs/library.md).
#
# The sources below are all that include sim/own_list.h. Their objects go straight into the project's target,
# so the linker never takes their namesakes, which know no such forces, from Mote's libraries.

# Sets `kernels` and `surveys`.
function(mote_sources_that_know_forces)
  set(kernels sim/own_types.cpp sim/cpu_effects.cpp sim/contacts/cpu_launcher.cpp)
  set(surveys app/inspect/functor_layouts.cpp)
  if(MOTE_CUDA)
    list(APPEND kernels sim/cuda_backend.cu sim/points/cuda_image.cu sim/contacts/cuda_launcher.cu)
    list(APPEND surveys app/inspect/device_survey.cu)
  endif()
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  list(TRANSFORM kernels PREPEND "${root}/")
  list(TRANSFORM surveys PREPEND "${root}/")
  return(PROPAGATE kernels surveys)
endfunction()

# mote_add_forces(<target> HEADER <file> FORCES <type>...)
function(mote_add_forces target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADER" "FORCES")
  get_target_property(type ${target} TYPE)
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_HEADER OR NOT DEFINED arg_FORCES)
    message(FATAL_ERROR "The forces of ${target} need HEADER <file> FORCES <type>..., and nothing else")
  elseif(NOT type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    message(FATAL_ERROR "Forces go into a program or a shared library, and ${target} is a ${type}")
  elseif(TARGET ${target}_forces)
    message(FATAL_ERROR "${target} has its forces already; name them all in one call")
  endif()
  cmake_path(ABSOLUTE_PATH arg_HEADER NORMALIZE)
  if(NOT EXISTS "${arg_HEADER}")
    message(FATAL_ERROR "The header of ${target}'s forces is missing: ${arg_HEADER}")
  endif()

  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${target}_forces")
  list(JOIN arg_FORCES ", " types)
  file(CONFIGURE OUTPUT "${generated}/mote_own_forces.h" @ONLY
    CONTENT "#include \"@arg_HEADER@\"\n#define MOTE_OWN_FORCES @types@\n")

  # The header is compiled as the target's own sources would compile it.
  add_library(${target}_own_list INTERFACE)
  target_include_directories(${target}_own_list INTERFACE
    "${generated}" "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  target_compile_definitions(${target}_own_list INTERFACE
    MOTE_HAS_OWN_FORCES "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")

  mote_sources_that_know_forces()
  add_library(${target}_forces OBJECT ${kernels})
  target_link_libraries(${target}_forces PRIVATE ${target}_own_list Mote::sim Mote::kernel_options)
  # A call that lacks MOTE_HD would be dropped from the kernel, with only a warning, and in a system header with none.
  target_compile_options(${target}_forces PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-Werror=cross-execution-space-call>)
  set_target_properties(${target}_forces PROPERTIES
    NO_SYSTEM_FROM_IMPORTED ON POSITION_INDEPENDENT_CODE ON CXX_SCAN_FOR_MODULES OFF)
  target_sources(${target} PRIVATE "$<TARGET_OBJECTS:${target}_forces>")
  target_link_libraries(${target} PRIVATE Mote::sim)
endfunction()

# mote_add_program(<name> HEADER <file> FORCES <type>...) is `mote` with those forces too.
# A macro, because a function may not enable a language.
macro(mote_add_program name)
  if(NOT TARGET Mote::app)
    find_package(Mote REQUIRED COMPONENTS app)
  endif()
  mote_define_program(${name} ${ARGN})
endmacro()

function(mote_define_program name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE Mote::main)
  mote_add_forces(${name} ${ARGN})
  mote_sources_that_know_forces()
  target_sources(${name}_forces PRIVATE ${surveys})
  if(MOTE_CUDA)
    mote_device_layout(${name}_forces "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../app/inspect/functor_records.cu"
      ${name}_own_list)
  endif()
endfunction()
