add_test(NAME Install.WorksInAnyPrefixAndExportsAGame
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/prefix ${PROJECT_BINARY_DIR})
set_tests_properties(Install.WorksInAnyPrefixAndExportsAGame PROPERTIES TIMEOUT 600)
