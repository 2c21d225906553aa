# Languages and compiler flags, gathered in the target mote_options that every other target links.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(mote_options INTERFACE)
target_include_directories(mote_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_definitions(mote_options INTERFACE MOTE_HAS_CUDA=$<BOOL:${MOTE_CUDA}>)

# Neither compiler may fuse a multiply and an add by itself: it would choose differently in each inlined
# copy of a functor, and seeking would no longer give the bits of playing. The code asks with mad().
add_library(mote_exact_math INTERFACE)
target_compile_options(mote_exact_math INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>
  $<$<COMPILE_LANGUAGE:CUDA>:--fmad=false -Xcompiler=-ffp-contract=off>)

set(host_flags -Wall -Wextra -Wshadow -fno-math-errno -fno-trapping-math)
if(MOTE_WERROR)
  list(APPEND host_flags -Werror)
endif()
target_compile_options(mote_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${host_flags}>")

if(MOTE_CUDA)
  if(MOTE_ARCH)
    set(CMAKE_CUDA_ARCHITECTURES ${MOTE_ARCH})
  else()
    # Machine code runs on later minor versions too. The last entry adds PTX, for cards newer than these.
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 90-real 100-real 110-real 120)
  endif()
  set(CMAKE_CUDA_STANDARD 20)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  enable_language(CUDA)
  find_package(CUDAToolkit REQUIRED)
  if(CUDAToolkit_VERSION VERSION_LESS 13)
    list(REMOVE_ITEM CMAKE_CUDA_ARCHITECTURES 110-real)
  endif()
  string(REGEX MATCH "[0-9]+" MOTE_OLDEST_ARCH "${CMAKE_CUDA_ARCHITECTURES}")

  list(JOIN host_flags "," forwarded)
  set(cuda_flags --expt-relaxed-constexpr -Xcompiler=${forwarded})
  if(MOTE_WERROR)
    list(APPEND cuda_flags -Werror=all-warnings)
  endif()
  target_compile_options(mote_options INTERFACE "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags}>")
  # The static runtime loads the driver on demand, so the program also starts where there is none.
  target_link_libraries(mote_options INTERFACE CUDA::cudart_static)
endif()

# Thrust for host-compiled files, with OpenMP as its device system. nvcc brings its own for .cu files.
find_package(Thrust REQUIRED CONFIG)
find_package(OpenMP REQUIRED COMPONENTS CXX)
get_target_property(thrust_include _Thrust_Thrust INTERFACE_INCLUDE_DIRECTORIES)
add_library(mote_thrust_openmp INTERFACE)
target_include_directories(mote_thrust_openmp SYSTEM INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${thrust_include}>")
target_compile_definitions(mote_thrust_openmp INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP>)
target_link_libraries(mote_thrust_openmp INTERFACE OpenMP::OpenMP_CXX)
