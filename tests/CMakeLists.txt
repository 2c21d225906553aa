find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

add_executable(mote_tests
  app/commands_test.cpp
  app/contacts_test.cpp
  app/echo_test.cpp
  app/faults_test.cpp
  app/points_test.cpp
  app/scene_test.cpp
  app/sprites_test.cpp
  app/viewer_test.cpp
  assets/field_test.cpp
  assets/load_test.cpp
  assets/mesh_test.cpp
  lessons/command_test.cpp
  lessons/lessons_test.cpp
  lessons/window_test.cpp
  look/solids_test.cpp
  look/sprite_looks_test.cpp
  look/trails_test.cpp
  sim/animator_test.cpp
  sim/births_test.cpp
  sim/contacts_history_test.cpp
  sim/contacts_test.cpp
  sim/distances_test.cpp
  sim/emitters_test.cpp
  sim/forces_test.cpp
  sim/motion_test.cpp
  sim/neighbours_test.cpp
  sim/replay_test.cpp
  sim/solids_test.cpp
  support/fake_cuda.cpp
  support/workspace.cpp)
target_link_libraries(mote_tests PRIVATE mote_app GTest::gmock_main nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX PNG::PNG)
target_compile_options(mote_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O1>)  # builds in half the time
if(MOTE_CUDA)
  target_sources(mote_tests PRIVATE app/shifted_functor.cu)
endif()
add_dependencies(mote_tests mote)
gtest_discover_tests(mote_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")

add_test(NAME Window COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/window_test.sh" $<TARGET_FILE:mote>)
add_test(NAME SetUp COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/setup_test.sh" "${PROJECT_SOURCE_DIR}")
set_tests_properties(Window SetUp PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)

add_subdirectory(packaging)
add_subdirectory(layout)
add_subdirectory(output)
add_subdirectory(edit)
add_subdirectory(own)
add_subdirectory(stress)
