# The library alone: this program needs no GL, and no CUDA driver until a test asks for a GPU.
add_executable(mote_layout_tests
  fix_test.cpp
  hosts_test.cpp
  input_test.cpp
  python_test.cpp
  random_structs.cpp
  random_test.cpp
  types_test.cpp)
target_link_libraries(mote_layout_tests PRIVATE mote_layout fmt::fmt GTest::gmock_main)
target_compile_options(mote_layout_tests PRIVATE -O0)  # the time goes into the compilers that it runs
if(MOTE_CUDA)
  target_sources(mote_layout_tests PRIVATE gpu_test.cpp)
  target_link_libraries(mote_layout_tests PRIVATE ${CMAKE_DL_LIBS})
endif()
gtest_discover_tests(mote_layout_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

# These go through the program.
target_sources(mote_tests PRIVATE command_test.cpp panel_test.cpp)
set_source_files_properties(command_test.cpp TARGET_DIRECTORY mote_tests PROPERTIES COMPILE_DEFINITIONS
  "MOTE_CMAKE=\"${CMAKE_COMMAND}\";MOTE_CTEST=\"${CMAKE_CTEST_COMMAND}\";MOTE_BUILD_DIR=\"${PROJECT_BINARY_DIR}\";\
MOTE_GENERATOR=\"${CMAKE_GENERATOR}\";MOTE_MAKE=\"${CMAKE_MAKE_PROGRAM}\"")
