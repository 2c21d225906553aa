cmake_minimum_required(VERSION 3.26)
project(Apex LANGUAGES CXX)

find_package(Mote 0.1 REQUIRED COMPONENTS sim)
add_executable(apex apex.cu)
target_link_libraries(apex PRIVATE Mote::sim)

enable_testing()
add_test(NAME apex COMMAND apex)
set_tests_properties(apex PROPERTIES SKIP_RETURN_CODE 77)  # with no GPU
