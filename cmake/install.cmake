# Installs the program.

include(GNUInstallDirs)

install(TARGETS mote EXPORT MoteTargets)
add_subdirectory(packaging)
