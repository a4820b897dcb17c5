find_package(CLI11 REQUIRED)
add_executable(sandtable-player)
sandtable_sources(sandtable-player)
target_link_libraries(sandtable-player PRIVATE CLI11::CLI11 formats_archive runtime_front runtime_view)
add_dependencies(sandtable-player games)
# It only declares options, and takes three times as long to compile when optimised.
set_source_files_properties(launch.cpp PROPERTIES COMPILE_OPTIONS -O0)
install(TARGETS sandtable-player)
