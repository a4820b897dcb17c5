add_executable(drag_source drag_source.cpp)
target_link_libraries(drag_source PRIVATE PkgConfig::gtk)
set_target_properties(drag_source PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
