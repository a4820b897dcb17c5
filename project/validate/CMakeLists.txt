find_package(Fontconfig REQUIRED)
sandtable_library(project_validate PUBLIC project_edits
  PRIVATE Fontconfig::Fontconfig formats_model formats_mods project_text)
