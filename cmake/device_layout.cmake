# mote_device_layout(TARGET SOURCE [LIBRARY...]) records what nvcc's device pass makes of some types, with no GPU.
#
# SOURCE defines the array `mote_layout_records` (see layout/survey.h). It is compiled to PTX, where that
# array's initialiser stands as text, and the numbers go into <SOURCE's stem>.inc for TARGET to include.

if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${PTX}" ptx)
  if(NOT ptx MATCHES "mote_layout_records\\[[0-9]+\\] = {([^}]*)}")
    message(FATAL_ERROR "${PTX} does not initialise mote_layout_records")
  endif()
  # An address reads `generic(symbol)+16`. Only differences between addresses matter.
  string(REGEX REPLACE "generic\\([A-Za-z0-9_]+\\)" "0" numbers "${CMAKE_MATCH_1}")
  string(REGEX MATCH "sm_[0-9]+" architecture "${ptx}")
  file(WRITE "${OUTPUT}" "\"nvcc ${VERSION} for ${architecture}\", {${numbers}}\n")
  return()
endif()

function(mote_device_layout target source)
  cmake_path(GET source STEM stem)
  set(name ${target}_${stem})
  add_library(${name} OBJECT "${source}")
  target_link_libraries(${name} PRIVATE Mote::options ${ARGN})
  set_target_properties(${name} PROPERTIES CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES ${MOTE_OLDEST_ARCH}-virtual)

  set(output "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}/${stem}.inc")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DPTX=$<TARGET_OBJECTS:${name}>" "-DOUTPUT=${output}"
            "-DVERSION=${CUDAToolkit_VERSION}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${name} "$<TARGET_OBJECTS:${name}>" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated/${target}")
endfunction()
