# Installs the program, and the package through which other projects find it and mote_add_layout_test().

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir "${CMAKE_INSTALL_DATADIR}/cmake/Mote")
install(TARGETS mote EXPORT MoteTargets)
install(EXPORT MoteTargets NAMESPACE Mote:: DESTINATION "${package_dir}")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/MoteConfigVersion.cmake"
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/MoteConfig.cmake "${PROJECT_BINARY_DIR}/MoteConfigVersion.cmake" DESTINATION "${package_dir}")

# The build folder is a package too, so that nothing has to be installed.
export(EXPORT MoteTargets NAMESPACE Mote:: FILE "${PROJECT_BINARY_DIR}/MoteTargets.cmake")
configure_file(cmake/MoteConfig.cmake "${PROJECT_BINARY_DIR}/MoteConfig.cmake" COPYONLY)

add_subdirectory(packaging)
