add_executable(sandtable-studio)
sandtable_sources(sandtable-studio)
target_link_libraries(sandtable-studio PRIVATE project_shipping runtime_net studio_panels)
install(TARGETS sandtable-studio)
