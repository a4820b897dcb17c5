add_executable(sandtable-studio)
sandtable_sources(sandtable-studio)
target_link_libraries(sandtable-studio PRIVATE studio_panels)
install(TARGETS sandtable-studio)
