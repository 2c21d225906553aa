# PTX alone, which any GPU can run, compiles in a tenth of the time of every architecture.
if(MOTE_CUDA AND NOT MOTE_ARCH)
  set(CMAKE_CUDA_ARCHITECTURES ${MOTE_OLDEST_ARCH}-virtual)
endif()

mote_add_program(mote_own_tests HEADER forces.h
  FORCES Hoop theirs::Magnet theirs::Ramp theirs::Syrup theirs::Careless theirs::Shifted)
target_sources(mote_own_tests PRIVATE own_forces_test.cpp ../support/workspace.cpp)
target_link_libraries(mote_own_tests PRIVATE GTest::gmock PNG::PNG)
target_compile_options(mote_own_tests PRIVATE -O0)
gtest_discover_tests(mote_own_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
