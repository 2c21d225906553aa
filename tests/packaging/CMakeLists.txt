# Quick checks of what is installed. scripts/test-install does the installing.
target_sources(mote_tests PRIVATE usage_test.cpp)

foreach(shell bash zsh fish)
  add_test(NAME Completion.${shell} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/completion_test.sh" ${shell} $<TARGET_FILE:mote>)
  set_tests_properties(Completion.${shell} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120)
endforeach()

add_test(NAME Recipe COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/recipe_test.sh" "${PROJECT_SOURCE_DIR}" ${PROJECT_VERSION})

add_test(NAME DesktopEntry
  COMMAND sh -c [[command -v desktop-file-validate || exit 77; desktop-file-validate "$0"]]
          "${PROJECT_SOURCE_DIR}/packaging/desktop/mote.desktop")
set_tests_properties(DesktopEntry PROPERTIES SKIP_RETURN_CODE 77)
