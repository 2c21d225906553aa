# Languages and compiler flags, gathered in the target mote_options that every other target links.
# What is BUILD_LOCAL_INTERFACE stays out of the projects that use Mote.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(MOTE_CUDA)
  if(MOTE_ARCH)
    set(CMAKE_CUDA_ARCHITECTURES ${MOTE_ARCH})
  else()
    # Machine code runs on later minor versions too. The last entry adds PTX, for cards newer than these.
    set(CMAKE_CUDA_ARCHITECTURES 75-real 80-real 86-real 90-real 100-real 110-real 120)
  endif()
  set(CMAKE_CUDA_STANDARD 20)
  set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
  string(REGEX MATCH "[0-9]+" MOTE_OLDEST_ARCH "${CMAKE_CUDA_ARCHITECTURES}")
endif()

mote_find_sim_dependencies()

add_library(mote_options INTERFACE)
target_include_directories(mote_options INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>" "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
target_compile_definitions(mote_options INTERFACE MOTE_HAS_CUDA=$<BOOL:${MOTE_CUDA}>)
target_compile_features(mote_options INTERFACE cxx_std_20)

# Neither compiler may fuse a multiply and an add by itself: it would choose differently in each inlined
# copy of a functor, and seeking would no longer give the bits of playing. The code asks with mad().
add_library(mote_exact_math INTERFACE)
target_compile_options(mote_exact_math INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>
  $<$<COMPILE_LANGUAGE:CUDA>:--fmad=false -Xcompiler=-ffp-contract=off>)

set(vector_flags -fno-math-errno -fno-trapping-math)  # without them, a square root or a choice stays scalar
set(host_flags -Wall -Wextra -Wshadow ${vector_flags})
if(MOTE_WERROR)
  list(APPEND host_flags -Werror)
endif()
target_compile_options(mote_options INTERFACE "$<BUILD_LOCAL_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:${host_flags}>>")

# For the sources of sim/, wherever they are compiled. A project with no build type still gets fast kernels.
add_library(mote_kernel_options INTERFACE)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # Only matters to the clones for AVX-512 (cpu_batch.h), which would otherwise use half of each register.
  list(APPEND vector_flags -mprefer-vector-width=512)
endif()
target_compile_options(mote_kernel_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:${vector_flags}>" $<$<CONFIG:>:-O3>)
target_link_libraries(mote_kernel_options INTERFACE mote_exact_math OpenMP::OpenMP_CXX)

if(MOTE_CUDA)
  if(CUDAToolkit_VERSION VERSION_LESS 13)
    list(REMOVE_ITEM CMAKE_CUDA_ARCHITECTURES 110-real)
  endif()
  list(JOIN host_flags "," forwarded)
  set(cuda_flags -Xcompiler=${forwarded})
  if(MOTE_WERROR)
    list(APPEND cuda_flags -Werror=all-warnings)
  endif()
  target_compile_options(mote_options INTERFACE $<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>
    "$<BUILD_LOCAL_INTERFACE:$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags}>>")
  target_compile_features(mote_options INTERFACE cuda_std_20)
  target_compile_definitions(mote_kernel_options INTERFACE MOTE_OLDEST_ARCH=${MOTE_OLDEST_ARCH})
  # The static runtime loads the driver on demand, so the program also starts where there is none.
  target_link_libraries(mote_options INTERFACE CUDA::cudart_static)
endif()

# Thrust for host-compiled files, with OpenMP as its device system. nvcc brings its own for .cu files.
find_package(Thrust REQUIRED CONFIG)
get_target_property(thrust_include _Thrust_Thrust INTERFACE_INCLUDE_DIRECTORIES)
add_library(mote_thrust_openmp INTERFACE)
target_include_directories(mote_thrust_openmp SYSTEM INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${thrust_include}>")
target_compile_definitions(mote_thrust_openmp INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_OMP>)
