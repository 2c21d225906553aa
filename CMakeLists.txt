cmake_minimum_required(VERSION 3.25)
project(Mote VERSION 0.1.0 LANGUAGES CXX)

option(MOTE_CUDA "Build the CUDA back end" ON)
option(MOTE_WERROR "Treat warnings as errors" OFF)
option(MOTE_TESTS "Build the tests" ON)
set(MOTE_ARCH "" CACHE STRING "One GPU architecture, such as 90; empty for sm_75 to sm_120")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/toolchain.cmake)
include(cmake/embed.cmake)
include(cmake/device_layout.cmake)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

add_subdirectory(sim)
add_subdirectory(layout)
add_subdirectory(render)
add_subdirectory(app)
include(cmake/install.cmake)

if(MOTE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
