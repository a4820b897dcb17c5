# Each template is the blank folder's scripts and then its own, run at build time and linked in as a pack.
add_executable(bake_templates bake.cpp)
target_link_libraries(bake_templates PRIVATE project_edits)
set_target_properties(bake_templates PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB scripts CONFIGURE_DEPENDS */*.jsonl)
add_custom_command(OUTPUT baked.cpp
  COMMAND bake_templates ${CMAKE_CURRENT_BINARY_DIR}/baked.cpp blank modern bocage antiquity
  DEPENDS bake_templates ${scripts} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/baked.cpp
  PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

add_library(project_templates STATIC templates.cpp ${CMAKE_CURRENT_BINARY_DIR}/baked.cpp)
target_link_libraries(project_templates PUBLIC formats_records PRIVATE formats_pack)
