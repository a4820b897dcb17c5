sandtable_library(project_edits PUBLIC formats_link formats_heightmap project_terrain
  PRIVATE formats_csv formats_image formats_model formats_mods formats_po formats_sound project_art project_text)
# These only read keys, and take twice as long to compile when optimised further.
file(GLOB readers script/*_ops.cpp)
set_source_files_properties(${readers} PROPERTIES COMPILE_OPTIONS -O1)
