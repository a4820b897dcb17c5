add_test(NAME Install.WorksInAnyPrefix COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/prefix ${PROJECT_BINARY_DIR})
add_test(NAME Export.HoldsOnlyTheGameAndNoNameLeadsOutside
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/export ${PROJECT_BINARY_DIR})
