add_library(mote_sim STATIC
  backend.cpp
  births.cpp
  contacts/cpu_launcher.cpp
  contacts/history.cpp
  contacts/neighbour_search.cpp
  contacts/pacing.cpp
  contacts/solver.cpp
  contacts/validate_contacts.cpp
  cpu_backend.cpp
  cpu_effects.cpp
  cuda_driver.cpp
  drawing/cpu_depth_sort.cpp
  drawing/trails.cpp
  drawing/validate_look.cpp
  host_memory.cpp
  mesh/distances.cpp
  mesh/enclosure.cpp
  mesh/mesh.cpp
  records/cpu_kernels.cpp
  records/recorder.cpp
  make_dynamics.cpp
  make_source.cpp
  points/cpu_image.cpp
  points/point_cloud.cpp
  rules.cpp
  select_backend.cpp
  simulation.cpp
  strides.cpp
  validate.cpp
  validate_world.cpp
  world.cpp)
target_link_libraries(mote_sim PUBLIC mote_options mote_exact_math fmt::fmt PRIVATE mote_thrust_openmp)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  # Only matters to the clones for AVX-512 (cpu_batch.h), which would otherwise use half of each register.
  target_compile_options(mote_sim PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-mprefer-vector-width=512>)
endif()

if(MOTE_CUDA)
  target_sources(mote_sim PRIVATE cuda_backend.cu points/cuda_image.cu)
  target_sources(mote_sim PRIVATE drawing/cuda_depth_sort.cu)
  target_sources(mote_sim PRIVATE records/cuda_kernels.cu)
  target_sources(mote_sim PRIVATE contacts/cuda_launcher.cu)
  target_compile_definitions(mote_sim PRIVATE MOTE_OLDEST_ARCH=${MOTE_OLDEST_ARCH})
endif()
