find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)
add_executable(sandtable)
sandtable_sources(sandtable)
target_link_libraries(sandtable PRIVATE CLI11::CLI11 ZLIB::ZLIB formats_archive formats_model
  formats_replay project_compile project_merge project_shipping project_store project_templates project_text project_validate
  runtime_cinema runtime_match runtime_net)
# It only declares options, and takes three times as long to compile when optimised.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
install(TARGETS sandtable)
