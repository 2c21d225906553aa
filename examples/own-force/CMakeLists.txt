cmake_minimum_required(VERSION 3.26)
project(Hoop LANGUAGES CXX)

find_package(Mote 0.1 REQUIRED)
mote_add_program(hoop HEADER hoop.h FORCES Hoop)

enable_testing()
set(scene "${PROJECT_SOURCE_DIR}/hoop.toml")
add_test(NAME layout COMMAND hoop layout)
set_tests_properties(layout PROPERTIES SKIP_RETURN_CODE 3)  # Mote was built without CUDA
add_test(NAME window COMMAND hoop view "${scene}" --offscreen --frames 3 --screenshot hoop.png)
# The benchmark fails unless the particles are where the host's own run from birth puts them.
add_test(NAME bench COMMAND hoop bench "${scene}" --filter step --scale 0.02)
