# Installs the libraries, and the CMake package through which other projects find them and the program.
#
# share/mote mirrors the source tree, as far as other projects compile it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/Mote")
set(source_dir "${CMAKE_INSTALL_DATADIR}/mote")
target_include_directories(mote_options INTERFACE
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>" "$<INSTALL_INTERFACE:${source_dir}>")

# Each part is apart, so that a project needs only the packages behind the part that it uses.
function(export_part part)
  foreach(name IN LISTS ARGN)
    set_target_properties(mote_${name} PROPERTIES EXPORT_NAME ${name})
    add_library(Mote::${name} ALIAS mote_${name})
    install(TARGETS mote_${name} EXPORT ${part} ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/mote")
  endforeach()
  install(EXPORT ${part} NAMESPACE Mote:: DESTINATION "${package_dir}")
  export(EXPORT ${part} NAMESPACE Mote:: FILE "${PROJECT_BINARY_DIR}/${part}.cmake")
endfunction()
export_part(MoteTargets)
export_part(MoteSimTargets options exact_math kernel_options sim)
export_part(MoteAppTargets render layout lessons baseline encoders app main)

mote_sources_that_know_forces()
foreach(file IN LISTS kernels surveys ITEMS
    app/inspect/functor_layouts.h app/inspect/functor_records.cu app/inspect/functor_types.h
    layout/compare.h layout/model.h layout/survey.h
    cmake/dependencies.cmake cmake/device_layout.cmake cmake/layout_test.cmake cmake/own_forces.cmake)
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(RELATIVE_PATH file OUTPUT_VARIABLE relative)
  cmake_path(GET relative PARENT_PATH folder)
  install(FILES "${file}" DESTINATION "${source_dir}/${folder}")
endforeach()
install(DIRECTORY sim DESTINATION "${source_dir}" FILES_MATCHING REGEX "\\.(h|cuh|inl)$")
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY examples DESTINATION "${source_dir}" PATTERN "build*" EXCLUDE)

write_basic_package_version_file("${PROJECT_BINARY_DIR}/MoteConfigVersion.cmake"
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
set(sources [[${CMAKE_CURRENT_LIST_DIR}/../../mote]])
configure_file(cmake/MoteConfig.cmake.in installed/MoteConfig.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/installed/MoteConfig.cmake" "${PROJECT_BINARY_DIR}/MoteConfigVersion.cmake"
  DESTINATION "${package_dir}")

# The build folder is a package too, so that nothing has to be installed.
set(sources "${PROJECT_SOURCE_DIR}")
configure_file(cmake/MoteConfig.cmake.in MoteConfig.cmake @ONLY)
