# Each template is the blank folder's scripts and then its own, run at build time. It is linked into
# the studio, and its game is installed beside the player.
add_executable(bake_template bake.cpp)
target_link_libraries(bake_template PRIVATE project_compile project_edits)
set_target_properties(bake_template PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(games_folder share/sandtable/games)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${games_folder})
file(GLOB base CONFIGURE_DEPENDS blank/*.jsonl)
foreach(name blank modern bocage antiquity)
  set(template ${CMAKE_CURRENT_BINARY_DIR}/${name}.template)
  if(name STREQUAL blank)
    set(game ${CMAKE_CURRENT_BINARY_DIR}/blank.pack)
  else()
    file(GLOB scripts CONFIGURE_DEPENDS ${name}/*.jsonl)
    set(game ${PROJECT_BINARY_DIR}/${games_folder}/${name}.pack)
    install(FILES ${game} DESTINATION ${games_folder})
  endif()
  add_custom_command(OUTPUT ${template} ${game} COMMAND bake_template ${template} ${game} ${base} ${scripts}
    DEPENDS bake_template ${base} ${scripts} COMMENT "Baking the ${name} template" VERBATIM)
  list(APPEND templates ${template})
endforeach()
add_custom_target(games DEPENDS ${templates})

add_library(project_templates STATIC baked.cpp templates.cpp)
add_dependencies(project_templates games)
set_source_files_properties(baked.cpp PROPERTIES
  OBJECT_DEPENDS "${templates}" COMPILE_OPTIONS -Wa,-I${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(project_templates PUBLIC formats_records PRIVATE formats_pack)
