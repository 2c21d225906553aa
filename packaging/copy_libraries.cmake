# Runs during `cmake --install`. It copies the shared libraries of the program into lib/mote, so that the installed
# tree outlives the environment that built it. Those of the system stay out. So do those that are in the
# destination's own lib already, as all are in a conda package.

if(POLICY CMP0207)
  cmake_policy(SET CMP0207 NEW)  # paths are normalised
endif()

cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE prefix)
cmake_path(ABSOLUTE_PATH own_libraries BASE_DIRECTORY "${prefix}")
file(GLOB present "${own_libraries}/*.so*")
set(filters POST_EXCLUDE_REGEXES "^/(usr/)?lib(64)?/" POST_EXCLUDE_FILES "" ${present})
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${built}" RESOLVED_DEPENDENCIES_VAR libraries ${filters})

# conda's imgui links an SDL2 that opens SDL3 as it starts, which no file's header tells.
foreach(library IN LISTS libraries)
  cmake_path(REPLACE_FILENAME library libSDL3.so.0 OUTPUT_VARIABLE sdl3)
  if(library MATCHES "/libSDL2-" AND EXISTS "${sdl3}")
    file(GET_RUNTIME_DEPENDENCIES LIBRARIES "${sdl3}" RESOLVED_DEPENDENCIES_VAR more ${filters})
    list(APPEND libraries "${sdl3}" ${more})
  endif()
endforeach()

if(libraries)
  file(INSTALL ${libraries} DESTINATION "${own_libraries}/mote" TYPE SHARED_LIBRARY FOLLOW_SYMLINK_CHAIN)
endif()

# The build's own folders go from the search path. conda's compiler adds one that CMake does not know of.
cmake_path(ABSOLUTE_PATH installed BASE_DIRECTORY "${prefix}")
file(RPATH_SET FILE "$ENV{DESTDIR}${installed}" NEW_RPATH "${search_path}")
