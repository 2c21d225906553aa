# The packages that Mote's libraries link. Its own build and the projects that use it both find them here.

macro(mote_find_sim_dependencies)
  # Some packages set this later, and CMake's second run would then change every flag and rebuild everything.
  set(THREADS_PREFER_PTHREAD_FLAG ON)
  find_package(fmt REQUIRED)
  find_package(OpenMP REQUIRED COMPONENTS CXX)
  if(MOTE_CUDA)
    enable_language(CUDA)
    find_package(CUDAToolkit REQUIRED)
  endif()
endmacro()

macro(mote_find_app_dependencies)
  find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
  foreach(mote_package assimp CLI11 GLEW glfw3 glm imgui implot indicators libdeflate nlohmann_json OpenEXR PNG
                       Threads tomlplusplus)
    find_package(${mote_package} REQUIRED)
  endforeach()

  # elfutils installs no CMake package.
  find_path(LIBDW_INCLUDE_DIR elfutils/libdwfl.h REQUIRED)
  find_library(LIBDW_LIBRARY dw REQUIRED)
  find_library(LIBELF_LIBRARY elf REQUIRED)
  if(NOT TARGET Mote::elfutils)
    add_library(Mote::elfutils INTERFACE IMPORTED)
    target_include_directories(Mote::elfutils INTERFACE "${LIBDW_INCLUDE_DIR}")
    target_link_libraries(Mote::elfutils INTERFACE "${LIBDW_LIBRARY}" "${LIBELF_LIBRARY}")
  endif()
endmacro()
