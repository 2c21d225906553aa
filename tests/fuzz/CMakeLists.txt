# A project of its own, which tests/fuzz/run builds with clang: only the readers, under ASan and UBSan.
cmake_minimum_required(VERSION 3.25)
project(MoteFuzz LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(assimp REQUIRED)
find_package(fmt REQUIRED)
find_package(tomlplusplus REQUIRED)

set(sources
  app/assets/asset.cpp
  app/assets/read_field.cpp
  app/assets/read_mesh.cpp
  app/assets/tidy_gltf.cpp
  app/assets/tidy_obj.cpp
  app/assets/tidy_ply.cpp
  app/assets/tidy_stl.cpp
  app/assets/words.cpp
  app/scene/overrides.cpp
  app/scene/patch.cpp
  app/scene/reader.cpp
  app/scene/scene_source.cpp
  app/scene/slips.cpp
  app/scene/source_text.cpp
  app/scene/suggest.cpp
  app/scene/toml.cpp
  app/scene/writer.cpp
  layout/file_text.cpp
  layout/python/dtype.cpp
  layout/python/literal.cpp
  layout/python/struct_format.cpp
  layout/read/parameter_table.cpp
  layout/text.cpp
  sim/backend.cpp
  sim/births.cpp
  sim/contacts/validate_contacts.cpp
  sim/drawing/trails.cpp
  sim/drawing/validate_look.cpp
  sim/host_memory.cpp
  sim/make_dynamics.cpp
  sim/mesh/mesh.cpp
  sim/own_force.cpp
  sim/own_types.cpp
  sim/validate.cpp
  sim/validate_world.cpp
  sim/world.cpp)
cmake_path(SET root NORMALIZE "${PROJECT_SOURCE_DIR}/../..")
list(TRANSFORM sources PREPEND "${root}")

add_executable(fuzz readers.cpp ${sources})
target_include_directories(fuzz PRIVATE "${root}")
target_compile_definitions(fuzz PRIVATE MOTE_HAS_CUDA=0 _GLIBCXX_ASSERTIONS)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_compile_options(fuzz PRIVATE ${sanitizers} -O1 -gline-tables-only -ffunction-sections)
# Dropping unused functions lets the validator link without the rest of the simulation.
target_link_options(fuzz PRIVATE ${sanitizers} -fuse-ld=lld -Wl,--gc-sections)
target_link_libraries(fuzz PRIVATE assimp::assimp fmt::fmt tomlplusplus::tomlplusplus)
