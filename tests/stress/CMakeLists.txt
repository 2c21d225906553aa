add_library(mote_stress_tests OBJECT
  census.cpp findings_test.cpp leak_test.cpp limits_test.cpp random_scene_test.cpp random_scenes.cpp saved_files_test.cpp)
target_link_libraries(mote_stress_tests PRIVATE mote_app GTest::gmock PNG::PNG)
target_compile_options(mote_stress_tests PRIVATE -O1)
target_link_libraries(mote_tests PRIVATE mote_stress_tests)

if(MOTE_CUDA)
  # census.cpp counts what passes through these.
  foreach(call cudaMalloc cudaFree cudaMallocHost cudaFreeHost cudaGraphicsGLRegisterBuffer cudaGraphicsUnregisterResource)
    target_link_options(mote_tests PRIVATE "LINKER:--wrap=${call}")
  endforeach()
endif()
