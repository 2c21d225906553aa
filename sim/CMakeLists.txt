add_library(mote_sim STATIC
  animator.cpp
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
  own_force.cpp
  own_types.cpp
  points/cpu_image.cpp
  points/point_cloud.cpp
  rules.cpp
  select_backend.cpp
  simulation.cpp
  strides.cpp
  validate.cpp
  validate_world.cpp
  world.cpp)
target_link_libraries(mote_sim
  PUBLIC mote_options fmt::fmt $<BUILD_LOCAL_INTERFACE:mote_exact_math>
  PRIVATE mote_kernel_options $<BUILD_LOCAL_INTERFACE:mote_thrust_openmp>)
set_target_properties(mote_sim PROPERTIES POSITION_INDEPENDENT_CODE ON)  # for other projects' shared libraries

if(MOTE_CUDA)
  target_sources(mote_sim PRIVATE
    contacts/cuda_launcher.cu
    cuda_backend.cu
    drawing/cuda_depth_sort.cu
    points/cuda_image.cu
    records/cuda_kernels.cu)
endif()
