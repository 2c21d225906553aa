add_library(mote_edit_tests OBJECT document_test.cpp patch_test.cpp window_test.cpp)
target_link_libraries(mote_edit_tests PRIVATE mote_app GTest::gmock implot::implot)
target_compile_options(mote_edit_tests PRIVATE -O0)  # builds in a third of the time
target_link_libraries(mote_tests PRIVATE mote_edit_tests)
