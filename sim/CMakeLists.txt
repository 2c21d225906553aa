add_library(mote_sim STATIC
  births.cpp
  cpu_backend.cpp
  cuda_driver.cpp
  host_memory.cpp
  select_backend.cpp
  simulation.cpp
  validate.cpp
  world.cpp)
target_link_libraries(mote_sim PUBLIC mote_options mote_exact_math fmt::fmt PRIVATE mote_thrust_openmp)

if(MOTE_CUDA)
  target_sources(mote_sim PRIVATE cuda_backend.cu)
  target_compile_definitions(mote_sim PRIVATE MOTE_OLDEST_ARCH=${MOTE_OLDEST_ARCH})
endif()
