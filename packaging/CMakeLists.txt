# What is installed around the program: its shared libraries, a desktop entry, completion and notices.

file(RELATIVE_PATH up "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set(search_path "$ORIGIN/${up}/mote" "$ORIGIN/${up}")
# Linked in from the start. CMake would otherwise make room for it with empty entries, which mean the current folder.
set_target_properties(mote PROPERTIES
  INSTALL_RPATH "${search_path}" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
install(CODE "
  set(built [[$<TARGET_FILE:mote>]])
  set(installed [[${CMAKE_INSTALL_BINDIR}/mote]])
  set(own_libraries [[${CMAKE_INSTALL_LIBDIR}]])
  set(search_path [[$<JOIN:${search_path},:>]])
  include([[${CMAKE_CURRENT_SOURCE_DIR}/copy_libraries.cmake]])")

set(share "${CMAKE_INSTALL_DATADIR}")
install(FILES desktop/mote.desktop DESTINATION "${share}/applications")
install(FILES desktop/mote.svg DESTINATION "${share}/icons/hicolor/scalable/apps")
install(FILES completion/mote.bash DESTINATION "${share}/bash-completion/completions" RENAME mote)
install(FILES completion/_mote DESTINATION "${share}/zsh/site-functions")
install(FILES completion/mote.fish DESTINATION "${share}/fish/vendor_completions.d")
install(FILES ../LICENSE ../NOTICES.md ../assets/fonts/OFL.txt DESTINATION "${share}/doc/mote")
install(DIRECTORY licenses/ DESTINATION "${share}/doc/mote")
