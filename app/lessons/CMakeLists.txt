file(GLOB code CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}/code/*.h")
list(TRANSFORM code PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE code_paths)

# The checker reads the lessons' layouts during the build, so that they replay with no GPU and no compiler.
add_executable(mote_record_layouts record_layouts.cpp)
target_link_libraries(mote_record_layouts PRIVATE mote_layout mote_options fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(mote_record_layouts PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
set(layouts "${CMAKE_CURRENT_BINARY_DIR}/generated/lesson_layouts.inc")
add_custom_command(OUTPUT "${layouts}"
  COMMAND mote_record_layouts "${PROJECT_SOURCE_DIR}" "${CMAKE_CXX_COMPILER}" "${layouts}"
  DEPENDS mote_record_layouts ${code_paths}
  COMMENT "Recording the lessons' layouts"
  VERBATIM)

add_library(mote_lessons STATIC
  ../bench/timing.cpp  # for vector-loads, and for the benchmark, which links this
  byte_trace.cpp
  catalogue.cpp
  decoder.cpp
  fountain.cpp
  guide.cpp
  hardware_experiments.cpp
  lesson.cpp
  packed_experiments.cpp
  parcel.cpp
  playground.cpp
  recorded.cpp
  std140_experiment.cpp
  struct_experiments.cpp
  terminal.cpp
  "${layouts}")
target_include_directories(mote_lessons SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(mote_lessons PUBLIC mote_render mote_layout PRIVATE nlohmann_json::nlohmann_json)
if(MOTE_CUDA)
  target_sources(mote_lessons PRIVATE gpu.cu)
endif()
mote_embed(mote_lessons lesson_files ${code} app/lessons/guide_opening.md)
