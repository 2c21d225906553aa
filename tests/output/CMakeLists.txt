find_package(OpenEXR REQUIRED)

add_library(mote_output_tests OBJECT export_test.cpp plan_test.cpp render_test.cpp window_test.cpp)
target_link_libraries(mote_output_tests PRIVATE mote_app GTest::gmock nlohmann_json::nlohmann_json OpenEXR::OpenEXR PNG::PNG)
target_compile_options(mote_output_tests PRIVATE -O0)  # the time goes into the program that they run
target_compile_definitions(mote_output_tests PRIVATE
  MOTE_FFMPEG="${MOTE_FFMPEG}" MOTE_READ_CACHE="${CMAKE_CURRENT_SOURCE_DIR}/read_cache.py")
target_link_libraries(mote_tests PRIVATE mote_output_tests)
